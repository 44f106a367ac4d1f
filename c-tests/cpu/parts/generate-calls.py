"""Print a program that sends messages of random signatures through an NSInvocation.

The compiler places the arguments for the send and reads them in the method. The runtime takes them
out of the first call and puts them into the second, so it must agree with the compiler twice.

Usage: generate-calls.py SEED COUNT
"""

import itertools
import random
import sys
from dataclasses import dataclass

FLOATS = ["float", "double"]
INTEGERS = ["signed char", "unsigned char", "short", "int", "long", "long long"]
SCALARS = [*FLOATS, *FLOATS, *INTEGERS]

PROLOGUE = """\
#include "check.h"
#include <objc/NSObject.h>

@interface Relay : NSObject
@end
@interface Target : NSObject
@end

// Each value is copied out and back, so a piece that was taken from the wrong place shows.
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Target instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    _Alignas(16) char value[256];
    for (NSUInteger i = 2; i < [[invocation methodSignature] numberOfArguments]; i++) {
        [invocation getArgument:value atIndex:i];
        check_argument([invocation selector], i - 2, value);
        [invocation setArgument:value atIndex:i];
    }
    [invocation invokeWithTarget:[[Target new] autorelease]];
}
@end
"""


@dataclass(frozen=True)
class Value:
    """A C type, and the number that each of its scalars holds."""

    kind: str
    fields: dict[str, int]

    @property
    def literal(self) -> str:
        settings = (f"{path} = {n}" if path else str(n) for path, n in self.fields.items())
        return f"({self.kind}){{{', '.join(settings)}}}"

    def checks(self, name: str) -> str:
        return " ".join(f"CHECK({name}{path} == {n});" for path, n in self.fields.items())


class Generator:
    """Makes values, and collects the structs that they need."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.structs: list[str] = []
        self.numbers = itertools.cycle(range(1, 128))

    def number(self, scalar: str) -> int:
        """Negative if the type allows, so that a missing sign extension shows."""
        number = next(self.numbers)
        return number if scalar.startswith("unsigned") else -number

    def value(self) -> Value:
        roll = self.random.random()
        if roll < 0.6:
            scalar = self.random.choice(SCALARS)
            return Value(scalar, {"": self.number(scalar)})
        count = self.random.randint(1, 5)
        is_homogeneous = roll < 0.8
        choices = [self.random.choice(FLOATS)] if is_homogeneous else SCALARS
        members = self.random.choices(choices, k=count)
        kind = f"struct S{len(self.structs)}"
        body = " ".join(f"{scalar} m{i};" for i, scalar in enumerate(members))
        self.structs.append(f"{kind} {{ {body} }};")
        return Value(kind, {f".m{i}": self.number(scalar) for i, scalar in enumerate(members)})


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    generator = Generator(seed)
    methods, argument_checks, sends = [], [], []
    for index in range(count):
        result = generator.value()
        arguments = [generator.value() for _ in range(generator.random.randint(1, 12))]
        parameters = " ".join(f":({it.kind})a{i}" for i, it in enumerate(arguments))
        checks = " ".join(it.checks(f"a{i}") for i, it in enumerate(arguments))
        methods.append(
            f"- ({result.kind})m{index}{parameters} {{ {checks} return {result.literal}; }}"
        )
        selector = f"m{index}{':' * len(arguments)}"
        argument_checks += [
            f"if (selector == @selector({selector}) && index == {i}) "
            f"{{ {it.checks(f'(*({it.kind} *)value)')} }}"
            for i, it in enumerate(arguments)
        ]
        literals = " ".join(f":{it.literal}" for it in arguments)
        sends.append(f"{{ {result.kind} r = [relay m{index}{literals}]; {result.checks('r')} }}")

    print("#include <objc/objc.h>\nstatic void check_argument(SEL, unsigned long, void *);")
    print(PROLOGUE, *generator.structs, "@implementation Target", *methods, "@end", sep="\n")
    print("static void check_argument(SEL selector, unsigned long index, void *value) {")
    print(*argument_checks, "}", sep="\n")
    print("int main(void) { @autoreleasepool { id relay = [[Relay new] autorelease];")
    print(*sends, "} }", sep="\n")


if __name__ == "__main__":
    main()
