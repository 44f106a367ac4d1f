"""Shows a value by its type encoding."""

import re
import struct
from collections.abc import Callable
from typing import NamedTuple

from .debugger import Current, DebuggerError
from .model import describe_object, describe_selector
from .process import WORD, c_string, integer, printable, read

SHOWN_ELEMENTS = 16
SHOWN_CHARACTERS = 200
NUMBER_FORMATS = dict(zip("cCsSiIlLqQfdB", "bBhHiIqQqQfd?", strict=True))


class Encoded(NamedTuple):
    """A type: its layout, and how to show the value at an address."""

    size: int
    alignment: int
    show: Callable[[int], str]


def number_type(code: str) -> Encoded:
    size = struct.calcsize(code)

    def show(address: int) -> str:
        (value,) = struct.unpack(code, read(address, size))
        return f"{value:.7g}" if code == "f" else str(value).lower()

    return Encoded(size, size, show)


def pointer_type(describe: Callable[[int], str]) -> Encoded:
    return Encoded(WORD, WORD, lambda address: describe(integer(address)))


def describe_string(address: int) -> str:
    try:
        return f'"{printable(c_string(address, SHOWN_CHARACTERS))}"' if address else "NULL"
    except DebuggerError:
        return f"{address:#x} <unreadable>"


def show_long_double(address: int) -> str:
    return Current.debugger.show_long_double(read(address, 16))


def round_up(size: int, alignment: int) -> int:
    return size + -size % alignment


class EncodingReader:
    """Raises ValueError at a type that it cannot lay out."""

    def __init__(self, types: bytes) -> None:
        self.rest = printable(types)

    def take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        self.rest = self.rest[found.end() :] if found else self.rest
        return found[0] if found else ""

    def one(self, has_names: bool = False) -> Encoded:
        self.take("[rnNoORVA]*")
        code = self.take(".")
        if code in NUMBER_FORMATS:
            return number_type(NUMBER_FORMATS[code])
        match code:
            case "@" | "#":
                # Among named members, quotes that a type follows hold the next member's name.
                self.take(r'\?|"[^"]*"(?=["})])' if has_names else r'\?|"[^"]*"')
                return pointer_type(describe_object)
            case ":":
                return pointer_type(describe_selector)
            case "*":
                return pointer_type(describe_string)
            case "^":
                self.skip_pointee()
                return pointer_type(lambda address: f"{address:#x}" if address else "NULL")
            case "D":
                return Encoded(16, 16, show_long_double)
            case "[":
                return self.array()
            case "{" | "(":
                return self.aggregate(is_union=code == "(")
        raise ValueError(code)

    def skip_pointee(self) -> None:
        self.take(r"[\^rA]*")
        depth = 0
        while token := self.take(r'"[^"]*"|.'):
            depth += (token in "{([") - (token in "})]")
            if depth == 0:
                break

    def array(self) -> Encoded:
        count, element = int(self.take(r"\d+")), self.one()
        self.take("]")

        def show(address: int) -> str:
            shown = range(min(count, SHOWN_ELEMENTS))
            values = ", ".join(element.show(address + index * element.size) for index in shown)
            return "{" + values + ("...}" if count > SHOWN_ELEMENTS else "}")

        return Encoded(count * element.size, element.alignment, show)

    def aggregate(self, is_union: bool) -> Encoded:
        self.take("[^=})]*=?")
        members, size, alignment = [], 0, 1
        while not self.take("[})]"):
            name = self.take('"[^"]*"')
            member = self.one(has_names=bool(name))
            offset = 0 if is_union else round_up(size, member.alignment)
            members.append((f"{name[1:-1]} = " if name[1:-1] else "", offset, member))
            size, alignment = max(size, offset + member.size), max(alignment, member.alignment)
        if not members:
            raise ValueError("the members are not given")

        def show(address: int) -> str:
            return "{" + ", ".join(name + it.show(address + at) for name, at, it in members) + "}"

        return Encoded(round_up(size, alignment), alignment, show)
