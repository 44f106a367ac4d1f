"""Places in machine code: where a function returns to, and where a method's body starts."""

import re
from collections.abc import Callable

from .debugger import Action, Breakpoint, Current
from .process import integer


class Hooks:
    """Unlisted breakpoints that are removed together."""

    def __init__(self) -> None:
        self.placed: list[Breakpoint] = []
        self.spent: list[Breakpoint] = []

    def at(self, address: int, action: Action) -> Breakpoint:
        self.placed.append(Current.debugger.hook(address, action))
        return self.placed[-1]

    def after_return(self, action: Callable[[], None]) -> None:
        """Runs the action once, when the function that has just been entered returns."""
        debugger = Current.debugger
        thread, stack = debugger.thread(), debugger.register("sp")
        address = integer(stack) if debugger.is_x86() else debugger.register("x30")

        def returned() -> bool:
            if debugger.thread() == thread and debugger.register("sp") >= stack:
                # gdb does not survive the deletion of a breakpoint that it is deciding on.
                hook.disable()
                self.spent.append(hook)
                action()
            return False

        # Loading Foundation comes here hundreds of times, and each breakpoint slows the rest.
        while self.spent:
            self.placed.remove(spent := self.spent.pop())
            spent.delete()
        hook = self.at(address, returned)

    def remove(self) -> None:
        self.spent.clear()
        while self.placed:
            if (hook := self.placed.pop()).is_valid():
                hook.delete()


MAKES_FRAME = re.compile(r"movq?\s+%rsp,\s*%rbp|sub\s+sp,|stp\s+x29")
READS_FRAME = re.compile(r"mov\w*\s+-\w+\(%rbp\),|pop|leave|ld")
BRANCHES = re.compile(r"j|call|ret|b\b|bl|br|[ct]bn?z")


def past_prologue(imp: int) -> int:
    """Where a method's arguments can be shown. Without debug information, that is its start."""
    debugger = Current.debugger
    if not (line := debugger.line_at(imp)):
        return imp
    address, first_read, has_frame = imp, 0, False
    while address <= line.last_address:
        text, following = debugger.instruction_at(address)
        if BRANCHES.match(text):
            break
        first_read = first_read or (address if READS_FRAME.match(text) else 0)
        address, has_frame = following, has_frame or bool(MAKES_FRAME.match(text))
    if (debugger.line_at(address) or line).number <= line.number:
        # The line holds the body too, as a synthesized accessor's does.
        address = first_read or address
    return address if has_frame else imp
