"""gdb, in the shape that the shared commands expect."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import gdb

from libobjc_debug.debugger import Action, Breakpoint, DebuggerError, Line, Motion


def unsigned(value: gdb.Value) -> int:
    return int(value) % (1 << 64)


@contextmanager
def setting(name: str, value: str) -> Iterator[None]:
    old = gdb.parameter(name)
    gdb.execute(f"set {name} {value}", to_string=True)
    try:
        yield
    finally:
        restored = ("on" if old else "off") if isinstance(old, bool) else old
        gdb.execute(f"set {name} {restored}", to_string=True)


@contextmanager
def shared_errors() -> Iterator[None]:
    try:
        yield
    except gdb.error as error:
        raise DebuggerError(str(error)) from None


def real_frame(frame: gdb.Frame | None) -> gdb.Frame | None:
    while frame and frame.type() in (gdb.INLINE_FRAME, gdb.TAILCALL_FRAME):
        frame = frame.older()
    return frame


class ActingBreakpoint(gdb.Breakpoint):
    def __init__(self, address: int, action: Action, is_hook: bool) -> None:
        super().__init__(f"*{address:#x}", internal=is_hook)
        self.silent = is_hook
        self.action = action

    def stop(self) -> bool:
        return self.action()

    def disable(self) -> None:
        self.enabled = False


class Gdb:
    def say(self, text: str) -> None:
        print(text)

    def is_x86(self) -> bool:
        return "x86-64" in gdb.newest_frame().architecture().name()

    def read(self, address: int, size: int) -> bytes:
        with shared_errors():
            return bytes(gdb.selected_inferior().read_memory(address, size))

    def register(self, name: str) -> int:
        return unsigned(gdb.newest_frame().read_register(name))

    def variable(self, name: str) -> int | None:
        try:
            return unsigned(gdb.newest_frame().read_var(name))
        except (ValueError, RuntimeError):
            return None

    def symbol_address(self, name: str) -> int | None:
        try:
            return self.evaluate(f"(unsigned long) &{name}")
        except DebuggerError:
            return None

    def library_at(self, address: int) -> str:
        return gdb.solib_name(address) or ""

    def line_at(self, address: int) -> Line | None:
        line = gdb.find_pc_line(address)
        return Line(line.line, line.last) if line.symtab and line.last else None

    def can_step_by_line(self) -> bool:
        return bool(gdb.newest_frame().name())

    def show_long_double(self, data: bytes) -> str:
        return str(gdb.Value(data, gdb.lookup_type("long double")))

    def evaluate(self, expression: str) -> int:
        with shared_errors(), setting("language", "c"):
            return unsigned(gdb.parse_and_eval(expression))

    def instruction_at(self, address: int) -> tuple[str, int]:
        with setting("disassembly-flavor", "att") if self.is_x86() else nullcontext():
            instruction = gdb.newest_frame().architecture().disassemble(address)[0]
        return str(instruction["asm"]), address + int(str(instruction["length"]))

    def thread(self) -> int | None:
        return gdb.selected_thread().global_num if gdb.selected_inferior().pid else None

    def frame(self, depth: int) -> object:
        frame = real_frame(gdb.newest_frame())
        for _ in range(depth):
            frame = real_frame(frame.older()) if frame else None
        return frame

    def hook(self, address: int, action: Action) -> Breakpoint:
        return ActingBreakpoint(address, action, is_hook=True)

    def break_at(
        self, title: str, address: int, action: Action, old: Breakpoint | None
    ) -> Breakpoint:
        print(f"{title}: ", end="", flush=True)
        new = ActingBreakpoint(address, action, is_hook=False)
        if isinstance(old, ActingBreakpoint):
            new.enabled, new.ignore_count = old.enabled, old.ignore_count
            new.commands = old.commands or ""
            try:
                new.condition = old.condition
            except gdb.error as error:
                print(f"Its condition is dropped: {error}")
        return new

    def within_hook(self) -> AbstractContextManager[None]:
        # The other threads are still running, and gdb fails if a call tries to resume them.
        return setting("scheduler-locking", "on")

    def resume(self, motion: Motion) -> str:
        reasons = [""]

        def note_stop(event: gdb.StopEvent) -> None:
            if isinstance(event, gdb.SignalEvent):
                reasons.append(f"Program received signal {event.stop_signal}.")
            elif isinstance(event, gdb.BreakpointEvent):
                shown = [it for it in event.breakpoints if it.is_valid() and it.visible]
                reasons.extend(f"Breakpoint {it.number}" for it in shown)

        gdb.events.stop.connect(note_stop)
        try:
            with setting("suppress-cli-notifications", "on"):
                gdb.execute(motion, to_string=True)
        finally:
            gdb.events.stop.disconnect(note_stop)
        return reasons[-1]
