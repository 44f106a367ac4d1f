// Does once each thing that a switch logs. The mistakes that are reported unasked need an argument.

#include "TestRoot.h"

#include <objc/objc-arc.h>
#include <objc/objc-sync.h>

@protocol Marked
@end

// Compiled with GROWN, as a library whose base class has grown since the program was.
@interface Base : TestRoot {
#if GROWN
    long newer;
#endif
}
- (int)edition;
@end

#if GROWN

@implementation Base
- (int)edition {
    return 1;
}
@end

#else

@interface Base (Revised)
@end

@implementation Base (Revised)
+ (void)load {
}
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
- (int)edition {
    return 2;
}
@end

@interface Event : Base <Marked> {
    long own;
}
@end

@interface Event (Resolved)
- (void)late;
@end

static void late(void) {
}

@implementation Event
+ (void)load {
}
+ (void)initialize {
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(late) && class_addMethod(self, selector, (IMP)late, "v@:");
}
@end

static void overwrite_weak_variable(id other) {
    id object = [Event new], weak;
    objc_initWeak(&weak, object);
    weak = other;
    [object release];
}

int main(int count, char **arguments) {
    Event *event = [Event new];
    [event late];
    @try {
        @throw event;
    } @catch (id caught) {
    }

    void *outer = objc_autoreleasePoolPush();
    objc_autoreleasePoolPush();
    [[event retain] autorelease];
    [[event retain] autorelease];
    objc_autoreleasePoolPop(outer);
    [[event retain] autorelease];

    objc_sync_enter(nil);
    objc_sync_exit(event);

    if (count > 1 && !strcmp(arguments[1], "weak")) {
        overwrite_weak_variable(event);
    } else if (count > 1) {
        CHECK(dlopen(arguments[1], RTLD_NOW));
    }
    puts(objc_registerSmallObjectClass_np([Event class], 1) ? "tag accepted" : "tag refused");
}

#endif
