"""Print a program that compares the runtime's sizes of random C types with the compiler's.

Usage: generate-types.py FLAVOUR SEED COUNT
"""

import random
import sys
from dataclasses import dataclass

SCALARS = [
    "char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "Widest",
    "UnsignedWidest",
    "_Bool",
    "float",
    "double",
    "long double",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
    "char *",
    "void *",
    "id",
    "Class",
    "SEL",
]
BIT_FIELD_BASES = {
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned": 32,
    "int": 32,
    "unsigned long long": 64,
}
VECTOR_ELEMENTS = ["char", "short", "int", "float", "double"]
ATOMIC_VALUES = ["char", "short", "int", "long", "double", "void *", "_Complex float"]
MAX_DEPTH = 4


@dataclass(frozen=True)
class Flavour:
    """The kinds of type whose encoding, from one compiler and ABI, determines their layout."""

    bit_fields: bool
    vectors: bool
    atomics: bool


# gcc has no _Atomic in Objective-C, clang encodes a vector as nothing at all,
# and Apple's bit-field encoding leaves out the base type.
FLAVOURS = {
    "gcc": Flavour(bit_fields=True, vectors=True, atomics=False),
    "clang-gnu": Flavour(bit_fields=True, vectors=False, atomics=True),
    "clang-apple": Flavour(bit_fields=False, vectors=False, atomics=True),
}

PROLOGUE = """\
#include <objc/runtime.h>
#include <objc/encoding.h>
#include <stdio.h>

#ifdef __SIZEOF_INT128__
typedef __int128 Widest;
typedef unsigned __int128 UnsignedWidest;
#else
typedef long long Widest;
typedef unsigned long long UnsignedWidest;
#endif

static int failures;

static void compare(const char *name, const char *encoding, size_t size, size_t alignment) {
    size_t our_size = objc_sizeof_type(encoding);
    size_t our_alignment = objc_alignof_type(encoding);
    const char *rest = objc_skip_typespec(encoding);
    if (our_size != size || our_alignment != alignment || *rest) {
        printf("%s is %s: size %zu for %zu, alignment %zu for %zu, unread '%s'\\n",
               name, encoding, our_size, size, our_alignment, alignment, rest);
        failures++;
    }
}
"""


class Generator:
    """Collects typedefs, each built from earlier ones."""

    def __init__(self, flavour: Flavour, seed: int) -> None:
        self.flavour = flavour
        self.random = random.Random(seed)
        self.typedefs: dict[str, str] = {}

    def define(self, before: str, after: str = "") -> str:
        """Name the type whose declarator stands between `before` and `after`."""
        name = f"T{len(self.typedefs)}"
        self.typedefs[name] = f"typedef {before} {name}{after};"
        return name

    def leaf(self) -> str:
        roll = self.random.random()
        if roll < 0.1 and self.flavour.vectors:
            element = self.random.choice(VECTOR_ELEMENTS)
            size = self.random.choice([8, 16])
            return self.define(element, f" __attribute__((vector_size({size})))")
        if roll < 0.1 and self.flavour.atomics:
            return self.define(f"_Atomic({self.random.choice(ATOMIC_VALUES)})")
        if roll < 0.15:
            return self.define("int (*", ")(void)")
        return self.random.choice(SCALARS)

    def member(self, index: int, depth: int) -> str:
        if self.flavour.bit_fields and self.random.random() < 0.3:
            base, bits = self.random.choice(list(BIT_FIELD_BASES.items()))
            return f"{base} m{index} : {self.random.randint(1, bits)};"
        return f"{self.any_type(depth + 1)} m{index};"

    def any_type(self, depth: int = 0) -> str:
        if self.random.random() < depth / MAX_DEPTH:
            return self.leaf()
        kind = self.random.choice(["struct", "struct", "struct", "union", "array", "pointer"])
        if kind == "array":
            return self.define(self.any_type(depth + 1), f"[{self.random.randint(1, 5)}]")
        if kind == "pointer":
            return self.define(f"{self.any_type(depth + 1)} *")
        members = [self.member(index, depth) for index in range(self.random.randint(1, 5))]
        tag = self.random.choice(["", f"Tag{len(self.typedefs)}"])
        return self.define(f"{kind} {tag} {{ {' '.join(members)} }}")


def main() -> None:
    flavour, seed, count = sys.argv[1:]
    generator = Generator(FLAVOURS[flavour], int(seed))
    while len(generator.typedefs) < int(count):
        generator.any_type()
    print(PROLOGUE)
    print("\n".join(generator.typedefs.values()))
    print("\nint main(void) {")
    for name in generator.typedefs:
        print(f'    compare("{name}", @encode({name}), sizeof({name}), _Alignof({name}));')
    print("    return failures != 0;\n}")


if __name__ == "__main__":
    main()
