"""Makes `print` and `backtrace` show objects and selectors by name."""

import gdb

from libobjc_debug.model import describe_object, describe_selector

from .adapter import unsigned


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
