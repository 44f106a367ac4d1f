"""objc-print, objc-selector and the pretty-printer."""

import re
from collections.abc import Iterator
from contextlib import suppress

import gdb

from .model import BUILT_IN, TAG_MASK, Ivar, ObjcClass, describe_object, describe_selector
from .process import WORD, integer, plain_errors, printable, unsigned
from .values import EncodingReader, describe_string


def ivar_lines(address: int, ivars: list[Ivar]) -> Iterator[str]:
    next_bit = 0
    for name, types, offset in ivars:
        if offset == 0:
            continue  # The isa, which may be packed with a count.
        if bits := re.fullmatch(rb"b(?:(\d+)([a-zA-Z]))?(\d+)", types):
            # Apple's encoding gives only the width, so a field starts where the last one ended.
            follows = next_bit % 8 if next_bit // 8 == offset else 0
            shift, width = int(bits[1]) % 8 if bits[1] else follows, int(bits[3])
            next_bit = offset * 8 + shift + width
            field = integer(address + offset, (shift + width + 7) // 8) >> shift & (1 << width) - 1
            is_negative = bits[2] and bits[2].islower() and field >> width - 1
            value = str(field - (1 << width) if is_negative else field)
        else:
            try:
                value = EncodingReader(types).one().show(address + offset)
            except (ValueError, RecursionError):
                value = f"<{printable(types)} at {address + offset:#x}>"
        yield f"  {printable(name)} = {value}"


def object_lines(address: int) -> Iterator[str]:
    """The object's description, then its ivars from the root class down."""
    lines: list[str] = []
    with suppress(gdb.error):
        if address and not address & TAG_MASK and not (cls := ObjcClass.of(address)).is_meta:
            for ancestor in reversed(list(cls.ancestry())):
                # The built-in roots have only an isa, and asking would need a live process.
                if ancestor.abi == BUILT_IN and not integer(ancestor.address + 8):
                    continue
                try:
                    lines += ivar_lines(address, ancestor.ivars())
                except gdb.error as error:
                    lines.append(f"  <ivars of {printable(ancestor.name())}: {error}>")
    yield describe_object(address) + (" {" if lines else "")
    yield from [*lines, "}"] if lines else []


class ObjcPrinter:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def starts_with_isa(kind: gdb.Type) -> bool:
    kind = kind.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return False
    if kind.tag in ("objc_object", "objc_class"):
        return True
    for first in kind.fields()[:1]:
        # gcc describes a superclass as a member with no name.
        is_superclass = first.is_base_class or not first.name
        if first.type and (is_superclass or first.name == "isa"):
            target = first.type.strip_typedefs()
            return starts_with_isa(target.target() if target.code == gdb.TYPE_CODE_PTR else target)
    return False


def find_objc_printer(value: gdb.Value) -> ObjcPrinter | None:
    kind = value.type.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    if kind.target().strip_typedefs().tag == "objc_selector":
        return ObjcPrinter(describe_selector(unsigned(value)))
    return ObjcPrinter(describe_object(unsigned(value))) if starts_with_isa(kind.target()) else None


class PrintObject(gdb.Command):
    """Print an object's class and instance variables.
    Usage: objc-print EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("objc-print", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            print("\n".join(object_lines(unsigned(gdb.parse_and_eval(argument)))))


class PrintSelector(gdb.Command):
    """Print a selector's name, and its types if it has them.
    Usage: objc-selector EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("objc-selector", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            selector = unsigned(gdb.parse_and_eval(argument))
        text = describe_selector(selector)
        if text.startswith("@") and (types := integer(selector + WORD)):
            text += f" with types {describe_string(types)}"
        print(text)
