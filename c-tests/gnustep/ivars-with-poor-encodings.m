// Ivars stay aligned and apart when a superclass is larger than its header says, even those whose
// type encoding is empty or understates their size. GNUstep 1.9 records nothing but the encoding.
//
// compiler: clang
// abi: gnustep apple

#include "TestRoot.h"

typedef float Vector __attribute__((vector_size(16)));
typedef short Narrow __attribute__((vector_size(4)));

struct Holder {
    Vector vector;
};

@interface Base : TestRoot
@end

#define SUBCLASS(Name, Superclass, ...)                                \
    @interface Name : Superclass {                                     \
      @public                                                          \
        __VA_ARGS__;                                                   \
    }                                                                  \
    @end                                                               \
    @implementation Name                                               \
    @end

SUBCLASS(Bare, Base, Vector value)
SUBCLASS(Nested, Base, char before; struct Holder value)
SUBCLASS(Array, Base, Vector value[2]; char after)
SUBCLASS(Attributed, Base, char before; int value __attribute__((aligned(16))))

// The compiler puts this subclass's ivar in what it takes for its superclass's padding.
@interface Middle : Base {
  @public
    char first;
}
@end
SUBCLASS(Last, Middle, char value[3])

// These come after the subclasses, which are thus laid out without the ivars.
@implementation Base {
    long hidden;
}
@end

@implementation Middle {
  @public
    Narrow narrow;
}
@end

#define CHECK_ALIGNED(Name)                                                            \
    do {                                                                               \
        Name *object = [Name new];                                                     \
        volatile uintptr_t address = (uintptr_t)&object->value;                        \
        CHECK_EQ(address % __alignof__(Vector), 0);                                    \
        CHECK(address + sizeof object->value <=                                        \
              (uintptr_t)object + class_getInstanceSize([Name class]));                \
        [object release];                                                              \
    } while (0)

int main(void) {
    CHECK_ALIGNED(Bare);
    CHECK_ALIGNED(Nested);
    CHECK_ALIGNED(Array);
    CHECK_ALIGNED(Attributed);

    Last *last = [Last new];
    last->narrow = (Narrow){-1, -1};
    memset(last->value, 0, sizeof last->value);
    CHECK(last->narrow[0] == -1 && last->narrow[1] == -1);
    [last release];
    return 0;
}
