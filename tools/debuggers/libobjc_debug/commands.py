"""The commands, for each debugger to register under these names."""

from collections.abc import Callable
from typing import NamedTuple

from .breakpoints import MethodBreakpoints
from .debugger import Current
from .objects import object_lines, selector_line
from .stepping import step_into_send


class Command(NamedTuple):
    run: Callable[[str], None]
    help: str


class Session:
    """`value_of` evaluates a user's expression, and `show_frame` prints where the program is."""

    def __init__(self, value_of: Callable[[str], int], show_frame: Callable[[], None]) -> None:
        self.breakpoints = MethodBreakpoints()
        self.uncalled: set[int] = set()
        say = Current.debugger.say
        self.commands = {
            "objc-print": Command(
                lambda text: say("\n".join(object_lines(value_of(text)))),
                "Print an object's class and instance variables.\nUsage: objc-print EXPRESSION",
            ),
            "objc-selector": Command(
                lambda text: say(selector_line(value_of(text))),
                "Print a selector's name, and its types if it has them.\n"
                "Usage: objc-selector EXPRESSION",
            ),
            "objc-break": Command(
                self.breakpoints.add_or_list,
                "Stop in a method, whether or not it has a symbol.\n"
                "Usage: objc-break -[Class selector]\n"
                "       objc-break +[Class selector]\n"
                "The breakpoint waits for a method that does not exist yet, and follows one that\n"
                "is replaced. With no argument, lists the methods. objc-delete removes one.",
            ),
            "objc-delete": Command(
                self.breakpoints.delete,
                "Remove a breakpoint that objc-break made, or that is pending.\n"
                "Usage: objc-delete -[Class selector]",
            ),
            "objc-step": Command(
                lambda _: show_frame() if step_into_send(self.uncalled) else None,
                "Step into the method that the current line's next send calls.\n"
                "Also works from the first instruction of objc_msgSend or objc_msg_lookup.\n"
                "Sends to nil and the runtime's own methods are passed over. On a line with no\n"
                'other send, this is "next".',
            ),
        }

    def start_process(self) -> None:
        """For when the runtime has been mapped, and has not yet loaded an image."""
        self.uncalled.clear()
        self.breakpoints.restart()
