// A send reaches a method that was valid during it, never one replaced before it began.
//
// flags: -fblocks

#include "parts/racing.h"

@implementation Target
- (int)version {
    return 0;
}
@end

static Class middle;
static Target *object;
static int begun;
static int completed;

static void send(void) {
    int oldest = __atomic_load_n(&completed, __ATOMIC_SEQ_CST);
    int seen = [object version];
    CHECK(seen >= oldest);
    CHECK(seen <= __atomic_load_n(&begun, __ATOMIC_SEQ_CST));
}

static void install(int version, IMP imp, BOOL override) {
    SEL selector = @selector(version);
    Method current = class_getInstanceMethod(middle, selector);
    if (override) {
        class_replaceMethod(middle, selector, imp, "i@:");
    } else if (version % 2) {
        method_setImplementation(current, imp);
    } else {
        class_replaceMethod([Target class], @selector(spare), imp, "i@:");
        method_exchangeImplementations(current,
                                       class_getInstanceMethod([Target class], @selector(spare)));
    }
}

static void swizzle(void) {
    int rounds = scaled(6000);
    for (int version = 1; version <= rounds; version++) {
        IMP imp = imp_implementationWithBlock(^(UNUSED id self) {
            return version;
        });
        increment(&begun);
        // Halfway, the method moves from the superclass to an override.
        install(version, imp, version > rounds / 2 && version % 3 == 0);
        increment(&completed);
        CHECK_EQ([object version], version);
    }
}

int main(void) {
    middle = new_subclass([Target class], "Middle");
    object = [new_subclass(middle, "Leaf") new];
    race(send, swizzle);
    [object release];
}
