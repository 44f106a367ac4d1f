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
    # Whether it needs atomic instructions only once a process has had a second thread.
    counts_references: bool = False


# The most that the build for Apple's ABI may take over the build for GNUstep's.
APPLE_TARGET, APPLE_COUNTING_TARGET = 1.00, 1.05
TRAMPOLINE_TARGET = 1.10
# The most instructions that anything may take, over those of another tree of this project.
BASELINE_TARGET = 1.03


def counting(
    name: str, label: str, gcc: float | None = None, libobjc2: float | None = None
) -> Case:
    """Return a case that is also measured in a process that has only ever had one thread."""
    return Case(name, label, gcc, libobjc2, counts_references=True)


SEND = Case("send-one", "send: one selector", 0.85, 1.00)
TRAMPOLINE = Case("trampoline", "bare trampoline, for scale", uses_runtime=False)

CASES = (
    SEND,
    TRAMPOLINE,
    Case("send-8x8", "send: 8 classes x 8 selectors", 0.85, 1.00),
    Case("send-struct", "send: struct result", 0.85, 1.00),
    Case("send-nil", "send: to nil", 1.00, 1.00),
    Case("send-1000x64", "send: 1,000 classes x 64 inherited selectors", 1.00, 1.00),
    Case("send-1000x64-override", "the same, with one override in each class"),
    Case("send-class", "send to a class named in the source", 0.50, 1.00),
    Case("send-super", "a method that sends to super", 0.85, 0.65),
    Case("responds-yes", "class_respondsToSelector: yes", 0.90, 0.60),
    Case("responds-no", "class_respondsToSelector: no", 0.90, 0.10),
    Case("sel-register", "sel_registerName of a known 40-byte name", 0.40, 0.40),
    Case("get-class", "objc_getClass", 0.75, 0.85),
    Case("get-made-class", "objc_getClass of a class made at run time", 0.75, 0.85),
    Case("create-dispose", "class_createInstance and object_dispose", 0.70, 0.60),
    counting("synchronized", "@synchronized, uncontended", 0.35, 0.70),
    counting("atomic-setter", "atomic retaining setter, two values in turn", 0.70, 0.60),
    counting("atomic-getter", "atomic retaining getter and pop"),
    counting("struct-property", "set and get an atomic struct property"),
    Case("throw-catch", "throw and catch", 1.05, 1.00),
    Case("subclass", "allocate, register and first message a subclass", 0.10, 0.30),
    Case("exchange", "exchange methods over 1,000 subclasses, then send", 0.50),
    Case("two-atomics", "two atomic instructions, for scale", uses_runtime=False),
    counting("retain-release", "retain and release", libobjc2=0.45),
    counting("create-release", "create and last release", libobjc2=0.45),
    counting("autorelease", "retain, autorelease and pop", libobjc2=0.50),
    counting("arc-return", "ARC return and claim", libobjc2=0.50),
    counting("weak-load", "weak load and release", libobjc2=0.50),
    counting("weak-death", "weak init, death and destroy", libobjc2=0.50),
    Case("weak-load-2t", "weak load and release, two threads", libobjc2=0.30, threads=2),
    Case("weak-death-2t", "weak init, death and destroy, two threads", libobjc2=0.30, threads=2),
    Case("association-get", "get an association", libobjc2=0.70),
    Case("association-death", "set an association and let the owner die", libobjc2=0.10),
    Case("block-copy", "copy, call and release a block", libobjc2=0.70),
    Case("block-imp", "send to a method made from a block"),
    Case("forward-invocation", "forward through NSInvocation"),
)

# The cases of src/arc, with the most instructions that each may take in a process with one thread:
# on the distribution's NSObject, then on the built-in one.
ARC_CASES = {
    counting("arc-set", "set a nonatomic strong property"): (180, 72),
    counting("arc-get", "get it and test the result"): (180, 76),
    counting("arc-create", "return `[Node new]` from a method, and drop it"): (870, 445),
    counting("arc-weak-get", "get a weak property"): (465, 187),
    counting("arc-weak-life", "make an object, store it weakly, let it die"): (1750, 710),
    counting("arc-pool", "a pool with one object in it"): (750, 180),
}
