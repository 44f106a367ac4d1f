"""The debugged process: its memory, registers and functions."""

from .debugger import Current, DebuggerError

WORD = 8
LONGEST_NAME = 4096


def read(address: int, size: int) -> bytes:
    return Current.debugger.read(address, size)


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


def call(function: str, *arguments: int | bytes) -> int:
    """Calls a C function whose arguments and result are words."""

    def spell(argument: int | bytes) -> str:
        if isinstance(argument, int):
            return f"{argument}ul"
        return '"' + "".join(f"\\{byte:03o}" for byte in argument) + '"'

    if not (address := Current.debugger.symbol_address(function)):
        raise DebuggerError(f"The program has no function {function}.")
    types = ", ".join(
        "unsigned long" if isinstance(it, int) else "const char *" for it in arguments
    )
    values = ", ".join(map(spell, arguments))
    return Current.debugger.evaluate(f"((unsigned long (*)({types})) {address:#x})({values})")


def copied_list(function: str, cls: int) -> list[int]:
    """The entries of a null-terminated array that the runtime allocates."""
    array = call(function, cls, 0)
    entries: list[int] = []
    while array and (entry := integer(array + WORD * len(entries))):
        entries.append(entry)
    call("objc_free", array)
    return entries


def argument_word(index: int) -> int:
    """Valid at a function's first instruction."""
    debugger = Current.debugger
    return debugger.register(("rdi", "rsi", "rdx")[index] if debugger.is_x86() else f"x{index}")


def result_word() -> int:
    return Current.debugger.register("rax" if Current.debugger.is_x86() else "x0")


def pc() -> int:
    return Current.debugger.register("pc")


def is_in_runtime(address: int) -> bool:
    return "/libobjc.so" in Current.debugger.library_at(address)
