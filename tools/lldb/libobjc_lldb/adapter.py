"""lldb, in the shape that the shared commands expect."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import lldb  # type: ignore[import-not-found]

from libobjc_debug.debugger import Action, Breakpoint, DebuggerError, Line, Motion

# Breakpoints take their settings from these names: the first gives a callback, the second hides.
ACTING_NAME, HOOK_NAME = "libobjc", "libobjc_hook"


class ActingBreakpoint:
    def __init__(self, owner: "Lldb", handle: lldb.SBBreakpoint, action: Action) -> None:
        self.owner, self.handle, self.number = owner, handle, int(handle.GetID())
        owner.actions[self.number] = action
        handle.AddName(ACTING_NAME)

    def is_valid(self) -> bool:
        return bool(self.handle.IsValid())

    def disable(self) -> None:
        self.handle.SetEnabled(False)

    def delete(self) -> None:
        self.handle.GetTarget().BreakpointDelete(self.number)
        del self.owner.actions[self.number]


def unsigned(value: lldb.SBValue) -> int:
    if value.GetError().Fail():
        raise DebuggerError(value.GetError().GetCString().strip())
    return int(value.GetValueAsUnsigned())


class Lldb:
    def __init__(self, debugger: lldb.SBDebugger) -> None:
        self.debugger = debugger
        self.actions: dict[int, Action] = {}
        # The thread whose breakpoint is being decided, which lldb has not selected.
        self.deciding: lldb.SBThread | None = None
        # Where the running command's output goes.
        self.result: lldb.SBCommandReturnObject | None = None

    def target(self) -> lldb.SBTarget:
        return self.debugger.GetSelectedTarget()

    def stopped_thread(self) -> lldb.SBThread:
        return self.deciding or self.target().GetProcess().GetSelectedThread()

    def newest_frame(self) -> lldb.SBFrame:
        return self.stopped_thread().GetFrameAtIndex(0)

    def run_command(self, command: str) -> str:
        result = lldb.SBCommandReturnObject()
        self.debugger.GetCommandInterpreter().HandleCommand(command, result)
        return str(result.GetOutput() or "").rstrip()

    def decide(self, frame: lldb.SBFrame, number: int) -> bool:
        outer, self.deciding = self.deciding, frame.GetThread()
        try:
            return self.actions[number]() if number in self.actions else False
        finally:
            self.deciding = outer

    def say(self, text: str) -> None:
        if self.result is None:
            print(text, flush=True)
        else:
            self.result.AppendMessage(text)

    def is_x86(self) -> bool:
        return str(self.target().GetTriple()).startswith("x86_64")

    def read(self, address: int, size: int) -> bytes:
        data = self.target().GetProcess().ReadMemory(address, size, lldb.SBError())
        if not data or len(data) < size:
            raise DebuggerError(f"Cannot access memory at address {address:#x}")
        return bytes(data)

    def register(self, name: str) -> int:
        return unsigned(self.newest_frame().FindRegister(name))

    def variable(self, name: str) -> int | None:
        value = self.newest_frame().FindVariable(name)
        return None if value.GetError().Fail() else unsigned(value)

    def symbol_address(self, name: str) -> int | None:
        for found in self.target().FindSymbols(name):
            address = found.GetSymbol().GetStartAddress().GetLoadAddress(self.target())
            is_stub = found.GetSymbol().GetType() == lldb.eSymbolTypeTrampoline
            if address != lldb.LLDB_INVALID_ADDRESS and not is_stub:
                return int(address)
        return None

    def library_at(self, address: int) -> str:
        module = self.target().ResolveLoadAddress(address).GetModule()
        return str(module.GetFileSpec().fullpath or "")

    def line_at(self, address: int) -> Line | None:
        line = self.target().ResolveLoadAddress(address).GetLineEntry()
        last = line.GetEndAddress().GetLoadAddress(self.target()) - 1
        return Line(line.GetLine(), last) if line.IsValid() else None

    def can_step_by_line(self) -> bool:
        return bool(self.newest_frame().GetLineEntry().IsValid())

    def show_long_double(self, data: bytes) -> str:
        content, target = lldb.SBData(), self.target()
        content.SetData(lldb.SBError(), data, target.GetByteOrder(), target.GetAddressByteSize())
        kind = target.GetBasicType(lldb.eBasicTypeLongDouble)
        return str(target.CreateValueFromData("value", content, kind).GetValue())

    def evaluate(self, expression: str) -> int:
        options = lldb.SBExpressionOptions()
        options.SetLanguage(lldb.eLanguageTypeC_plus_plus)
        options.SetIgnoreBreakpoints(True)
        options.SetSuppressPersistentResult(True)
        # Letting the other threads run would move the program.
        options.SetTryAllThreads(False)
        options.SetTimeoutInMicroSeconds(10_000_000)
        return unsigned(self.newest_frame().EvaluateExpression(expression, options))

    def instruction_at(self, address: int) -> tuple[str, int]:
        target = self.target()
        flavor = "att" if self.is_x86() else "default"
        (instruction,) = target.ReadInstructions(target.ResolveLoadAddress(address), 1, flavor)
        text = f"{instruction.GetMnemonic(target)} {instruction.GetOperands(target)}"
        return text, address + instruction.GetByteSize()

    def thread(self) -> int | None:
        is_running = self.target().GetProcess().is_alive
        return int(self.stopped_thread().GetThreadID()) if is_running else None

    def frame(self, depth: int) -> object:
        index = 0
        while (frame := self.stopped_thread().GetFrameAtIndex(index)).IsValid():
            index += 1
            if frame.IsInlined() or frame.IsArtificial():
                continue
            if depth == 0:
                return frame.GetCFA(), frame.GetFunctionName()
            depth -= 1
        return None

    def define_names(self) -> None:
        """Must come first, since lldb cannot define a callback while it is running another."""
        acting = lldb.SBBreakpointName(self.target(), ACTING_NAME)
        acting.SetScriptCallbackFunction("libobjc_lldb.on_breakpoint")
        lldb.SBBreakpointName(self.target(), HOOK_NAME).SetAllowList(False)

    def hidden(self, handle: lldb.SBBreakpoint, action: Action) -> Breakpoint:
        handle.AddName(HOOK_NAME)
        return ActingBreakpoint(self, handle, action)

    def hook(self, address: int, action: Action) -> Breakpoint:
        return self.hidden(self.target().BreakpointCreateByAddress(address), action)

    def break_at(
        self, title: str, address: int, action: Action, old: Breakpoint | None
    ) -> Breakpoint:
        handle = self.target().BreakpointCreateByAddress(address)
        if isinstance(old, ActingBreakpoint):
            handle.SetEnabled(old.handle.IsEnabled())
            handle.SetIgnoreCount(old.handle.GetIgnoreCount())
            handle.SetCondition(old.handle.GetCondition())
        self.say(f"{title}: Breakpoint {handle.GetID()} at {address:#x}")
        return ActingBreakpoint(self, handle, action)

    def within_hook(self) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def synchronous(self) -> Iterator[None]:
        was_async = self.debugger.GetAsync()
        self.debugger.SetAsync(False)
        try:
            yield
        finally:
            self.debugger.SetAsync(was_async)

    def resume(self, motion: Motion) -> str:
        thread = self.stopped_thread()
        thread.SetSelectedFrame(0)
        with self.synchronous():
            if motion == "next":
                thread.StepOver()
            elif motion == "finish":
                thread.StepOut()
            else:
                thread.StepInstruction(motion == "nexti")
        if self.thread() is None:
            return ""
        # A step that a hook cut short would otherwise resume at the next `continue`.
        self.run_command("thread plan discard 1")
        return self.interruption(self.stopped_thread())

    def interruption(self, thread: lldb.SBThread) -> str:
        if thread.GetStopReason() == lldb.eStopReasonSignal:
            return f"Program received {thread.GetStopDescription(100)}."
        if thread.GetStopReason() == lldb.eStopReasonBreakpoint:
            # The data are pairs of a breakpoint's number and a location's.
            for index in range(0, thread.GetStopReasonDataCount(), 2):
                hit = self.target().FindBreakpointByID(thread.GetStopReasonDataAtIndex(index))
                if hit.IsValid() and not hit.MatchesName(HOOK_NAME):
                    return f"Breakpoint {hit.GetID()}"
        return ""
