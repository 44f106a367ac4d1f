"""objc-step."""

import re

import gdb

from .breakpoints import Hooks, instruction_at, past_prologue
from .process import integer, is_in_runtime, plain_errors, result_word, setting, symbol_address

SENDS = [
    f"objc_msgSend{suffix}"
    for suffix in (
        "",
        "_stret",
        "_fpret",
        "_fp2ret",
        "Super",
        "Super2",
        "Super_stret",
        "Super2_stret",
    )
]
# Each lookup, with the offset of the IMP in the slot that it returns; None if it returns the IMP.
LOOKUPS = {
    "objc_msg_lookup": None,
    "objc_msg_lookup_super": None,
    "objc_msg_lookup_sender": 32,
    "objc_slot_lookup_super": 32,
}


def real_frame(frame: gdb.Frame | None) -> gdb.Frame | None:
    while frame and frame.type() in (gdb.INLINE_FRAME, gdb.TAILCALL_FRAME):
        frame = frame.older()
    return frame


def caller_of(frame: gdb.Frame | None) -> gdb.Frame | None:
    frame = real_frame(frame)
    return real_frame(frame.older()) if frame else None


class Stepper:
    """One run of objc-step."""

    def __init__(self, uncalled: set[int]) -> None:
        self.thread = gdb.selected_thread()
        self.sends = {symbol_address(name) for name in SENDS} - {None}
        self.lookups = {symbol_address(name): offset for name, offset in LOOKUPS.items()}
        frame = gdb.newest_frame()
        is_within = frame.pc() in self.sends or frame.pc() in self.lookups
        self.sender = caller_of(frame) if is_within else real_frame(frame)
        # After a tail call, the caller seems to be the sender's own.
        self.callers = [self.sender, caller_of(self.sender)]
        self.uncalled = uncalled
        self.has_looked_up = False
        self.hooks = Hooks()
        self.interruption = ""

    def is_own_call(self) -> bool:
        is_own_thread = gdb.selected_thread() == self.thread
        return is_own_thread and caller_of(gdb.newest_frame()) in self.callers

    def note_lookup(self) -> bool:
        def note_imp() -> None:
            imp = result_word() if offset is None else integer(result_word() + offset)
            if not is_in_runtime(imp):
                self.uncalled.add(imp)
                self.has_looked_up = True
                self.hooks.at(imp, self.is_own_call)

        if self.is_own_call():
            offset = self.lookups[gdb.newest_frame().pc()]
            self.hooks.after_return(note_imp)
        return False

    def note_stop(self, event: gdb.StopEvent) -> None:
        if isinstance(event, gdb.SignalEvent):
            self.interruption = f"Program received signal {event.stop_signal}."
        elif isinstance(event, gdb.BreakpointEvent):
            for it in event.breakpoints:
                if it.is_valid() and it.visible:
                    self.interruption = f"Breakpoint {it.number}"

    def resume(self, command: str) -> bool:
        """False if the program ended, or stopped for a reason of its own."""
        gdb.execute(command, to_string=True)
        return self.thread.is_valid() and not self.interruption

    def advance(self) -> bool:
        """Code with no symbol has no lines, so all that is left of its function counts as one."""
        return self.resume("next" if gdb.newest_frame().name() else "finish")

    def leave_send(self) -> bool:
        """Steps to the jump into the method, or to the return if there is none, and takes it."""
        while True:
            pc = gdb.newest_frame().pc()
            is_last = re.match(r"(notrack )?jmp\s+\*?%?r11|br\s|ret", instruction_at(pc)[0])
            if not self.resume("stepi" if is_last else "nexti"):
                return False
            if is_last:
                return True

    def enter_method(self) -> None:
        body = past_prologue(gdb.newest_frame().pc())
        while gdb.newest_frame().pc() != body and self.resume("stepi"):
            pass

    def run(self) -> None:
        for address in filter(None, self.sends | self.uncalled):
            self.hooks.at(address, self.is_own_call)
        for address in filter(None, self.lookups):
            self.hooks.at(address, self.note_lookup)
        if gdb.newest_frame().pc() in self.lookups:
            self.note_lookup()
        elif gdb.newest_frame().pc() not in self.sends and not self.advance():
            return
        while True:
            frame = gdb.newest_frame()
            if frame.pc() in self.sends:
                if not self.leave_send():
                    return
                frame = gdb.newest_frame()
                if real_frame(frame) not in self.callers and not is_in_runtime(frame.pc()):
                    return self.enter_method()
            elif frame.pc() in self.uncalled:
                self.uncalled.remove(frame.pc())
                return self.enter_method()
            # A send may span lines, so a method that has been looked up is yet to be called.
            elif not (self.has_looked_up and real_frame(frame) == self.sender):
                return
            if is_in_runtime(frame.pc()) and not self.resume("finish"):
                return
            if not self.advance():
                return


class StepIntoSend(gdb.Command):
    """Step into the method that the current line's next send calls.
    Usage: objc-step
    Also works from the first instruction of objc_msgSend or objc_msg_lookup. Sends to nil and
    the runtime's own methods are passed over. On a line with no other send, this is "next"."""

    def __init__(self) -> None:
        super().__init__("objc-step", gdb.COMMAND_RUNNING)
        # IMPs seen in lookups. gcc looks a method up before it makes the sends in its arguments.
        self.uncalled: set[int] = set()
        gdb.events.exited.connect(lambda _: self.uncalled.clear())

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not gdb.selected_inferior().pid:
            raise gdb.GdbError("The program is not being run.")
        stepper = Stepper(self.uncalled)
        gdb.events.stop.connect(stepper.note_stop)
        try:
            with plain_errors(), setting("suppress-cli-notifications", "on"):
                stepper.run()
        finally:
            gdb.events.stop.disconnect(stepper.note_stop)
            stepper.hooks.remove()
        if stepper.interruption:
            print(stepper.interruption)
        if gdb.selected_inferior().pid:
            gdb.execute("frame")
        else:
            print("The program has ended.")
