"""Uses Foundation from Python. The argument is the path of a library that links it."""

# rubicon-objc has no type stubs, and reads the annotations of methods at run time.
# mypy: ignore-errors

import ctypes.util
import platform
import sys

# rubicon-objc loads "c", "objc" and "Foundation" by name, and expects blocks in the first.
ctypes.util.find_library = lambda name: sys.argv[1]
# It chooses how structs are returned by this function, whose answer is empty on Debian.
platform.processor = platform.machine

from rubicon import objc
from rubicon.objc.runtime import autoreleasepool, objc_block, objc_id

# This is how gcc, which has no blocks, encodes a parameter that takes one.
objc.types.register_encoding(b"^{?=^vii^?}", objc_block)
# On a Mac this struct is named CGRect.
objc.types.register_encoding(b"{_NSRect={_NSPoint=dd}{_NSSize=dd}}", objc.NSRect)
# This Foundation declares getters as plain methods, and len() needs this one as a property.
objc.ObjCClass("NSString").declare_property("length")


class Greeter(objc.NSObject):
    @objc.objc_method
    def description(self):
        return "a greeter"


with autoreleasepool():
    words = objc.at(["bridge", "a", "over"])
    words.addObject(objc.at("water").uppercaseString())

    def by_length(first: objc_id, second: objc_id) -> objc.NSInteger:
        a, b = len(objc.ObjCInstance(first)), len(objc.ObjCInstance(second))
        return (a > b) - (a < b)

    words = words.sortedArrayUsingComparator(objc.Block(by_length))
    box = objc.ObjCClass("NSValue").valueWithRect(objc.NSMakeRect(1, 2, 3, 4))
    assert box.rectValue().size.height == 4
    print(words.arrayByAddingObject(Greeter.new()).componentsJoinedByString(", "))
