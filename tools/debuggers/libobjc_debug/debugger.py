"""What the commands need from a debugger. gdb and lldb each supply it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

# Runs as a breakpoint is hit, and says whether the program should stop.
Action = Callable[[], bool]
Motion = Literal["next", "finish", "stepi", "nexti"]


class DebuggerError(Exception):
    """Its text is for the user."""


class Line(NamedTuple):
    number: int
    last_address: int


class Breakpoint(Protocol):
    @property
    def number(self) -> int: ...
    def is_valid(self) -> bool: ...
    def disable(self) -> None: ...
    def delete(self) -> None: ...


class Debugger(Protocol):
    """A method that fails raises DebuggerError. Registers and frames are the stopped thread's."""

    def say(self, text: str) -> None: ...
    def is_x86(self) -> bool: ...
    def read(self, address: int, size: int) -> bytes: ...
    def register(self, name: str) -> int: ...
    def variable(self, name: str) -> int | None: ...
    def symbol_address(self, name: str) -> int | None: ...
    def library_at(self, address: int) -> str: ...
    def line_at(self, address: int) -> Line | None: ...
    def can_step_by_line(self) -> bool: ...
    def show_long_double(self, data: bytes) -> str: ...

    def evaluate(self, expression: str) -> int:
        """The value of an expression in C, which may call functions."""

    def instruction_at(self, address: int) -> tuple[str, int]:
        """Its text, in AT&T syntax on x86-64, and the address of the next."""

    def thread(self) -> int | None:
        """The thread's number, or None if the program is not running."""

    def frame(self, depth: int) -> object:
        """A value that identifies that frame, not counting inlined ones; None past the last."""

    def hook(self, address: int, action: Action) -> Breakpoint:
        """A breakpoint that the user is not shown."""

    def break_at(
        self, title: str, address: int, action: Action, old: Breakpoint | None
    ) -> Breakpoint:
        """Makes and announces a user's breakpoint, with the settings of the old one."""

    def within_hook(self) -> AbstractContextManager[None]:
        """Lets a hook's action call functions."""

    def resume(self, motion: Motion) -> str:
        """Runs quietly, and returns the reason if a signal or a user's breakpoint ends that."""


class Current:
    """Holds the one debugger that this Python runs in."""

    debugger: Debugger
