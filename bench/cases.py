"""List the micro cases and their targets. The code is in src/micro."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """A case, and the most that our time may be over each peer's."""

    name: str
    label: str
    gcc: float | None = None
    libobjc2: float | None = None
    # False for a floor, which calls no runtime and so compares nothing.
    uses_runtime: bool = True
    threads: int = 1


APPLE_TARGET = 1.00
TRAMPOLINE_TARGET = 1.10

SEND = Case("send-one", "send: one selector", 0.85, 1.00)
TRAMPOLINE = Case("trampoline", "bare trampoline, for scale", uses_runtime=False)

CASES = (
    SEND,
    TRAMPOLINE,
    Case("send-8x8", "send: 8 classes x 8 selectors", 0.85, 1.00),
    Case("send-struct", "send: struct result", 0.85, 1.00),
    Case("send-nil", "send: to nil", 0.85, 1.00),
    Case("send-1000x64", "send: 1,000 classes x 64 inherited selectors", 1.00, 1.15),
    Case("send-class", "send to a class named in the source", 0.50, 1.00),
    Case("send-super", "a method that sends to super", 0.85, 0.65),
    Case("responds-yes", "class_respondsToSelector: yes", 0.90, 0.60),
    Case("responds-no", "class_respondsToSelector: no", 0.90, 0.10),
    Case("sel-register", "sel_registerName of a known 40-byte name", 0.40, 0.40),
    Case("get-class", "objc_getClass", 0.75, 0.85),
    Case("create-dispose", "class_createInstance and object_dispose", 0.70, 0.60),
    Case("synchronized", "@synchronized, uncontended", 0.35, 0.70),
    Case("atomic-setter", "atomic retaining setter, two values in turn", 0.70, 0.60),
    Case("atomic-getter", "atomic retaining getter and pop"),
    Case("struct-property", "set and get an atomic struct property"),
    Case("throw-catch", "throw and catch", 1.05, 1.00),
    Case("subclass", "allocate, register and first message a subclass", 0.10, 0.30),
    Case("exchange", "exchange methods over 1,000 subclasses, then send", 0.50),
    Case("two-atomics", "two atomic instructions, for scale", uses_runtime=False),
    Case("retain-release", "retain and release", libobjc2=0.45),
    Case("create-release", "create and last release", libobjc2=0.45),
    Case("autorelease", "retain, autorelease and pop", libobjc2=0.50),
    Case("arc-return", "ARC return and claim", libobjc2=0.50),
    Case("weak-load", "weak load and release", libobjc2=0.50),
    Case("weak-death", "weak init, death and destroy", libobjc2=0.50),
    Case("weak-load-2t", "weak load and release, two threads", libobjc2=0.30, threads=2),
    Case("weak-death-2t", "weak init, death and destroy, two threads", libobjc2=0.30, threads=2),
    Case("association-get", "get an association", libobjc2=0.70),
    Case("association-death", "set an association and let the owner die", libobjc2=0.10),
    Case("block-copy", "copy, call and release a block", libobjc2=0.70),
    Case("block-imp", "send to a method made from a block"),
    Case("forward-invocation", "forward through NSInvocation"),
)
