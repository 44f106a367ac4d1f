"""The debugged process: its memory, registers and functions."""

from collections.abc import Iterator
from contextlib import contextmanager

import gdb

WORD = 8
LONGEST_NAME = 4096


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def integer(address: int, size: int = WORD) -> int:
    return int.from_bytes(read(address, size), "little")


def c_string(address: int, limit: int = LONGEST_NAME) -> bytes:
    text = b""
    while b"\0" not in text and len(text) < limit:
        # An aligned piece cannot reach into an unmapped page.
        start = address + len(text)
        text += read(start, 64 - start % 64)
    return text.partition(b"\0")[0][:limit]


def printable(text: bytes) -> str:
    """Escapes what could drive the terminal, or is not UTF-8."""
    decoded = text.decode(errors="backslashreplace")
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in decoded)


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


def evaluate(expression: str) -> int:
    with setting("language", "c"):
        return unsigned(gdb.parse_and_eval(expression))


def symbol_address(name: str) -> int | None:
    try:
        return evaluate(f"(unsigned long) &{name}")
    except gdb.error:
        return None


def call(function: str, *arguments: int | bytes) -> int:
    """Calls a C function whose arguments and result are words."""

    def spell(argument: int | bytes) -> str:
        if isinstance(argument, int):
            return f"{argument}ul"
        return '"' + "".join(f"\\{byte:03o}" for byte in argument) + '"'

    return evaluate(f"((unsigned long (*)()) {function})({', '.join(map(spell, arguments))})")


def copied_list(function: str, cls: int) -> list[int]:
    """The entries of a null-terminated array that the runtime allocates."""
    array = call(function, cls, 0)
    entries: list[int] = []
    while array and (entry := integer(array + WORD * len(entries))):
        entries.append(entry)
    call("objc_free", array)
    return entries


def is_x86() -> bool:
    return "x86-64" in gdb.newest_frame().architecture().name()


def argument_word(index: int) -> int:
    """Valid at a function's first instruction."""
    name = ("rdi", "rsi", "rdx")[index] if is_x86() else f"x{index}"
    return unsigned(gdb.newest_frame().read_register(name))


def result_word() -> int:
    return unsigned(gdb.newest_frame().read_register("rax" if is_x86() else "x0"))


def is_in_runtime(address: int) -> bool:
    return "/libobjc.so" in (gdb.solib_name(address) or "")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Reports an error as gdb's own commands do, with no mention of Python."""
    try:
        yield
    except gdb.error as error:
        raise gdb.GdbError(str(error)) from None
