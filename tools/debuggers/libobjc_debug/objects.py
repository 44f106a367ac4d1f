"""What objc-print and objc-selector show."""

import re
from collections.abc import Iterator
from contextlib import suppress

from .debugger import DebuggerError
from .model import BUILT_IN, TAG_MASK, Ivar, ObjcClass, describe_object, describe_selector
from .process import WORD, integer, printable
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
    with suppress(DebuggerError):
        if address and not address & TAG_MASK and not (cls := ObjcClass.of(address)).is_meta:
            for ancestor in reversed(list(cls.ancestry())):
                # The built-in roots have only an isa, and asking would need a live process.
                if ancestor.abi == BUILT_IN and not integer(ancestor.address + 8):
                    continue
                try:
                    lines += ivar_lines(address, ancestor.ivars())
                except DebuggerError as error:
                    lines.append(f"  <ivars of {printable(ancestor.name())}: {error}>")
    yield describe_object(address) + (" {" if lines else "")
    yield from [*lines, "}"] if lines else []


def selector_line(selector: int) -> str:
    text = describe_selector(selector)
    if text.startswith("@") and (types := integer(selector + WORD)):
        text += f" with types {describe_string(types)}"
    return text
