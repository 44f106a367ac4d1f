"""Classes and selectors, read from memory. The layouts are those of src/abi and src/model."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from .debugger import Current, DebuggerError
from .process import WORD, c_string, call, copied_list, integer, printable, read

TAG_MASK = 7
ISA_MASK = 0x0000_FFFF_FFFF_FFF8
APPLE, GCC, GNUSTEP1, GNUSTEP2, BUILT_IN, RUN_TIME = range(1, 7)
META, LINKED, HIDDEN = 1 << 3, 1 << 4, 1 << 7
INTERNED, ORIGIN_BITS, UNSCATTER = 1 << 63, 3, 0xF1DE_83E1_9937_733D
COMPILER_STRING_TAG = 4


class Ivar(NamedTuple):
    name: bytes
    types: bytes
    offset: int


class ObjcClass:
    def __init__(self, address: int) -> None:
        self.address = address
        self.state = integer(address + 24)
        self.abi = self.state & 7
        if not (APPLE <= self.abi <= RUN_TIME and self.state & LINKED):
            raise DebuggerError(f"{address:#x} is not a class")
        self.is_meta = bool(self.state & META)

    @staticmethod
    def of(receiver: int) -> "ObjcClass":
        """The class that the program knows an object by."""
        if not (tag := receiver & TAG_MASK):
            cls = ObjcClass(integer(receiver) & ISA_MASK)
        elif table := Current.debugger.symbol_address("runtime_tagged_classes"):
            cls = ObjcClass(integer(table + WORD * tag))
        else:
            cls = ObjcClass(call("object_getClass", receiver))
        return next(it for it in cls.ancestry() if not it.state & HIDDEN)

    def name(self) -> bytes:
        if self.abi == APPLE:
            return c_string(integer(integer(self.address + 32) + 24))
        return c_string(integer(self.address + 64))

    def ancestry(self) -> Iterator["ObjcClass"]:
        address, seen = self.address, set()
        while address and address not in seen:
            seen.add(address)
            yield ObjcClass(address)
            address = integer(address + 8)

    def ivars(self) -> list[Ivar]:
        # Offsets are final only once the class is realized, which gives it a record.
        if self.abi in (BUILT_IN, RUN_TIME) or not self.state >> 20:
            return [
                Ivar(
                    c_string(call("ivar_getName", ivar)),
                    c_string(call("ivar_getTypeEncoding", ivar)),
                    call("ivar_getOffset", ivar),
                )
                for ivar in copied_list("class_copyIvarList", self.address)
            ]
        table = integer((integer(self.address + 32) if self.abi == APPLE else self.address) + 48)
        # Where the count and the entries start, and an entry's fields.
        count, first, fields = {
            APPLE: (4, 8, "QQQ8x"),
            GNUSTEP2: (0, 16, "QQQ8x"),
        }.get(self.abi, (0, 8, "QQI4x"))
        size = integer(table + count, 4) * struct.calcsize(fields) if table else 0
        ivars = []
        for entry in struct.iter_unpack(fields, read(table + first, size) if size else b""):
            name, types, offset = (*entry[1:], entry[0]) if self.abi == APPLE else entry
            if name and (label := c_string(name)):
                offset = integer(offset, 4) if self.abi in (APPLE, GNUSTEP2) else offset
                ivars.append(Ivar(label, c_string(types), offset))
        return ivars


def selector_name(selector: int) -> bytes:
    key = integer(selector)
    if key & INTERNED:
        key = integer((key & ~ORIGIN_BITS) * UNSCATTER % INTERNED)
    return c_string(key)


def method_name(method: int) -> bytes:
    """A method is its IMP, and then a selector."""
    return selector_name(method + WORD)


def describe_selector(selector: int) -> str:
    if not selector:
        return "NULL"
    try:
        return f"@selector({printable(selector_name(selector))})"
    except DebuggerError:
        return f"{selector:#x} <not a selector>"


def describe_object(address: int) -> str:
    if not address:
        return "nil"
    tag = address & TAG_MASK
    try:
        cls = ObjcClass.of(address)
        name = printable(cls.name())
        if cls.is_meta:
            return f"<{'metaclass' if ObjcClass(address).is_meta else 'class'} {name}>"
    except DebuggerError:
        if tag != COMPILER_STRING_TAG:
            return f"{address:#x} <not an object>"
        name = "string"
    if tag == COMPILER_STRING_TAG:
        text = bytes(address >> 57 - 7 * index & 127 for index in range(min(address >> 3 & 15, 8)))
        return f'<{name} {address:#x}, tagged: "{printable(text)}">'
    if tag:
        return f"<{name} {address:#x}, tagged: {address >> 3}>"
    return f"<{name} {address:#x}>"
