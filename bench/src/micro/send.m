// Sends that hit the cache.
#include <stdlib.h>

#include "harness.h"
#include "root.h"

long send_loop(Item *receiver, long count);

static Item *item;

static void make_item(void) {
    item = [Item new];
}

static void send_one(long count) {
    CHECK(send_loop(item, count) == count);
}
CASE(one, "send-one", .run = send_one, .prepare = make_item)

static void send_nil(long count) {
    CHECK(send_loop(nil, count) == 0);
}
CASE(to_nil, "send-nil", .run = send_nil)

#ifndef ABI_GCC
long bare_loop(void *receiver, long count);

static void send_bare(long count) {
    IMP method = class_getMethodImplementation([Item class], @selector(one));
    IMP *isa = &method;
    CHECK(bare_loop(&isa, count) == count);
}
CASE(bare, "trampoline", .run = send_bare)
#endif

// Eight classes, each with its own eight methods: every call site sees every class.

#define EIGHT(apply, n)                                                                            \
    apply(n##0) apply(n##1) apply(n##2) apply(n##3) apply(n##4) apply(n##5) apply(n##6) apply(n##7)
#define DECLARE(n) -(long)get##n;
#define SEND(n) sum += [receiver get##n];
// The digits are pasted into an octal literal, so the methods return 0, 1, 2 and so on.
#define DEFINE(n)                                                                                  \
    -(long)get##n {                                                                                \
        return 0##n;                                                                               \
    }

@protocol EightMethods
EIGHT(DECLARE, 0)
@end

// clang-format off
#define SHAPE(n) \
    @interface Shape##n : Root <EightMethods> @end \
    @implementation Shape##n EIGHT(DEFINE, 0) @end
SHAPE(0) SHAPE(1) SHAPE(2) SHAPE(3) SHAPE(4) SHAPE(5) SHAPE(6) SHAPE(7)

static id<EightMethods> shapes[8];
// clang-format on

static void make_shapes(void) {
    Class classes[] = {[Shape0 class], [Shape1 class], [Shape2 class], [Shape3 class],
                       [Shape4 class], [Shape5 class], [Shape6 class], [Shape7 class]};
    for (int i = 0; i < 8; i++) {
        shapes[i] = [classes[i] new];
    }
}

static void send_mixed(long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) {
        id<EightMethods> receiver = shapes[i & 7];
        EIGHT(SEND, 0)
    }
    CHECK(sum == count * (7 * 8 / 2));
}
CASE(mixed, "send-8x8", .run = send_mixed, .prepare = make_shapes, .operations = 8)

// A thousand classes that inherit 64 methods: the runtime's tables outgrow the CPU's first cache.

#define SIXTY_FOUR(apply)                                                                          \
    EIGHT(apply, 0) EIGHT(apply, 1) EIGHT(apply, 2) EIGHT(apply, 3)                                \
    EIGHT(apply, 4) EIGHT(apply, 5) EIGHT(apply, 6) EIGHT(apply, 7)

@interface Wide : Root
SIXTY_FOUR(DECLARE)
@end

@implementation Wide
SIXTY_FOUR(DEFINE)
@end

enum { SUBCLASSES = 1000 };
static Wide *instances[SUBCLASSES];

static void send_wide(long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) {
        for (int j = 0; j < SUBCLASSES; j++) {
            Wide *receiver = instances[j];
            SIXTY_FOUR(SEND)
        }
    }
    CHECK(sum == count * SUBCLASSES * (63 * 64 / 2));
}

static void make_subclasses(void) {
    Name *names = make_names("Subclass", SUBCLASSES);
    for (int i = 0; i < SUBCLASSES; i++) {
        instances[i] = [make_subclass([Wide class], names[i].text) new];
    }
    free(names);
    send_wide(2);
}
CASE(wide, "send-1000x64", .run = send_wide, .prepare = make_subclasses,
     .operations = SUBCLASSES * 64)

// A class with a method of its own cannot simply use its superclass's table.
static void make_subclasses_with_overrides(void) {
    Name *names = make_names("Subclass", SUBCLASSES);
    Method model = class_getInstanceMethod([Wide class], @selector(get00));
    for (int i = 0; i < SUBCLASSES; i++) {
        Class cls = make_subclass([Wide class], names[i].text);
        CHECK(class_addMethod(cls, @selector(get00), method_getImplementation(model),
                              method_getTypeEncoding(model)));
        instances[i] = [cls new];
    }
    free(names);
    send_wide(2);
}
CASE(overridden, "send-1000x64-override", .run = send_wide,
     .prepare = make_subclasses_with_overrides, .operations = SUBCLASSES * 64)

// Large enough to be returned in memory on both architectures.
typedef struct {
    long x, y, width, height;
} Box;

@interface Derived : Item
+ (long)classOne;
- (Box)box;
@end

@implementation Derived
+ (long)classOne {
    return 1;
}

- (Box)box {
    return (Box){1, 2, 3, 4};
}

- (long)one {
    return [super one] + 1;
}
@end

static Derived *derived;

static void make_derived(void) {
    derived = [Derived new];
}

static void send_struct(long count) {
    Derived *receiver = derived;
    long sum = 0;
    for (long i = 0; i < count; i++) {
        sum += [receiver box].height;
    }
    CHECK(sum == 4 * count);
}
CASE(structure, "send-struct", .run = send_struct, .prepare = make_derived)

static void send_class(long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) {
        sum += [Derived classOne];
    }
    CHECK(sum == count);
}
CASE(to_class, "send-class", .run = send_class)

static void send_super(long count) {
    CHECK(send_loop(derived, count) == 2 * count);
}
CASE(to_super, "send-super", .run = send_super, .prepare = make_derived)
