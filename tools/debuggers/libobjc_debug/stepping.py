"""objc-step."""

import re

from .code import Hooks, past_prologue
from .debugger import Current, DebuggerError, Motion
from .process import integer, is_in_runtime, pc, result_word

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
CALLS = re.compile(r"call|blr?\s")
LEAVES_SEND = re.compile(r"(notrack\s+)?jmpq?\s+\*?%?r11|br\s|ret")


class Stepper:
    """One run of objc-step."""

    def __init__(self, uncalled: set[int]) -> None:
        self.debugger = debugger = Current.debugger
        self.thread = debugger.thread()
        self.sends = {debugger.symbol_address(name) for name in SENDS} - {None}
        self.lookups = {debugger.symbol_address(name): offset for name, offset in LOOKUPS.items()}
        depth = 1 if pc() in self.sends or pc() in self.lookups else 0
        self.sender = debugger.frame(depth)
        # After a tail call, the caller seems to be the sender's own.
        self.callers = [self.sender, debugger.frame(depth + 1)]
        self.uncalled = uncalled
        self.has_looked_up = False
        self.hooks = Hooks()
        self.interruption = ""

    def is_own_call(self) -> bool:
        return self.debugger.thread() == self.thread and self.debugger.frame(1) in self.callers

    def note_lookup(self) -> bool:
        def note_imp() -> None:
            imp = result_word() if offset is None else integer(result_word() + offset)
            if not is_in_runtime(imp):
                self.uncalled.add(imp)
                self.has_looked_up = True
                self.hooks.at(imp, self.is_own_call)

        if self.is_own_call():
            offset = self.lookups[pc()]
            self.hooks.after_return(note_imp)
        return False

    def resume(self, motion: Motion) -> bool:
        """False if the program ended, or stopped for a reason of its own."""
        self.interruption = self.debugger.resume(motion)
        return self.debugger.thread() == self.thread and not self.interruption

    def advance(self) -> bool:
        """In code that has no lines, all that is left of the function counts as one."""
        return self.resume("next" if self.debugger.can_step_by_line() else "finish")

    def leave_send(self) -> bool:
        """Steps to the jump into the method, or to the return if there is none, and takes it."""
        while True:
            instruction = self.debugger.instruction_at(pc())[0]
            # lldb's nexti would also pass over the jump to the stub for a miss.
            if not self.resume("nexti" if CALLS.match(instruction) else "stepi"):
                return False
            if LEAVES_SEND.match(instruction):
                return True

    def enter_method(self) -> None:
        body = past_prologue(pc())
        while pc() != body and self.resume("stepi"):
            pass

    def run(self) -> None:
        for address in filter(None, self.sends | self.uncalled):
            self.hooks.at(address, self.is_own_call)
        for address in filter(None, self.lookups):
            self.hooks.at(address, self.note_lookup)
        if pc() in self.lookups:
            self.note_lookup()
        elif pc() not in self.sends and not self.advance():
            return
        while True:
            if pc() in self.sends:
                if not self.leave_send():
                    return
                if self.debugger.frame(0) not in self.callers and not is_in_runtime(pc()):
                    return self.enter_method()
            elif pc() in self.uncalled:
                self.uncalled.remove(pc())
                return self.enter_method()
            # A send may span lines, so a method that has been looked up is yet to be called.
            elif not (self.has_looked_up and self.debugger.frame(0) == self.sender):
                return
            if is_in_runtime(pc()) and not self.resume("finish"):
                return
            if not self.advance():
                return


def step_into_send(uncalled: set[int]) -> bool:
    """Returns whether the program is still running.

    `uncalled` keeps the IMPs that were looked up from one step to the next, since gcc looks a
    method up before it makes the sends in its arguments.
    """
    debugger = Current.debugger
    if debugger.thread() is None:
        raise DebuggerError("The program is not being run.")
    stepper = Stepper(uncalled)
    try:
        stepper.run()
    finally:
        stepper.hooks.remove()
    if stepper.interruption:
        debugger.say(stepper.interruption)
    if debugger.thread() is None:
        debugger.say("The program has ended.")
    return debugger.thread() is not None
