// On a miss the class is asked once to add the method, and is searched again whatever it answers.

#include "TestRoot.h"
#include "sending.h"

// Other selectors are the runtime's own business.
static BOOL add_if_lazy(Class cls, SEL selector, const char *side) {
    const char *name = sel_getName(selector);
    if (strncmp(name, "lazy", 4) != 0) {
        return NO;
    }
    note("%s%s:%s", side, class_getName(cls), name);
    class_addMethod(cls, selector, AS_IMP(returns_1), INT_METHOD);
    return strcmp(name, "lazyButDenied") != 0;
}

@interface Lazy : TestRoot
@end

@implementation Lazy
+ (void)initialize {
    note("initialize");
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return add_if_lazy(self, selector, "-");
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    return add_if_lazy(metaclass_of(self), selector, "+");
}
- (int)lazyInNameOnly {
    return 2;
}
@end

@interface Lazy (Resolved)
- (int)lazyThroughSuper;
@end

@interface Heir : Lazy
@end

@implementation Heir
- (int)lazyThroughSuper {
    return [super lazyThroughSuper] + 10;
}
@end

int main(void) {
    Class cls = objc_getClass("Lazy");
#if ABI_GCC
    // Programs ask this of every class to find their plug-ins, which must not initialize them all.
    CHECK(class_getClassMethod(cls, @selector(lazyOne)) == NULL);
    CHECK_NOTES("");
#endif
    CHECK_EQ(send_int((id)cls, @selector(lazyOne)), 1);
    CHECK_NOTES("initialize +Lazy:lazyOne");

    id lazy = [Lazy new];
    for (int round = 0; round < 2; round++) {
        CHECK_EQ(send_int((id)cls, @selector(lazyOne)), 1);
        CHECK_EQ(send_int(lazy, @selector(lazyOne)), 1);
        CHECK_EQ(send_int(lazy, @selector(lazyButDenied)), 1);
        CHECK_EQ(send_int(lazy, @selector(lazyInNameOnly)), 2);
    }
    CHECK_NOTES("-Lazy:lazyOne -Lazy:lazyButDenied");

    // The class that is asked is the one where the search began.
    Heir *heir = [Heir new];
    CHECK_EQ(send_int(heir, @selector(lazyTwo)), 1);
    CHECK_EQ([heir lazyThroughSuper], 11);
    CHECK_NOTES("initialize -Heir:lazyTwo -Lazy:lazyThroughSuper");

#if ABI_APPLE
    CHECK([lazy respondsToSelector:@selector(lazyA)]);
    CHECK(class_respondsToSelector(cls, @selector(lazyB)));
    CHECK(class_getInstanceMethod(cls, @selector(lazyC)));
    CHECK(class_getClassMethod(cls, @selector(lazyD)));
    CHECK_EQ(class_getMethodImplementation(cls, @selector(lazyE)), returns_1);
    CHECK_NOTES("-Lazy:lazyA -Lazy:lazyB -Lazy:lazyC +Lazy:lazyD -Lazy:lazyE");
#endif

    [heir release];
    [lazy release];
    return 0;
}
