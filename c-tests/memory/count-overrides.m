// A class that overrides a counting method gets the message, also if the override comes later.

#include "TestRoot.h"
#include "Tracked.h"

@interface Loud : Tracked
@end

@implementation Loud
- (id)retain {
    note("retain");
    return [super retain];
}

- (oneway void)release {
    note("release");
    [super release];
}

- (id)autorelease {
    note("autorelease");
    return [super autorelease];
}
@end

@interface Heir : Loud
@end

@implementation Heir
@end

@interface Quiet : Tracked
@end

@implementation Quiet
@end

static IMP inherited_retain;

static id noting_retain(id self, SEL selector) {
    note("edited");
    return CAST(id (*)(id, SEL), inherited_retain)(self, selector);
}

static void compiled_override(Class cls) {
    id object = [cls new];
    void *pool = objc_autoreleasePoolPush();
    objc_retain(object);
    objc_release(object);
    objc_autorelease(object);
    CHECK_NOTES("retain release autorelease");
    objc_autoreleasePoolPop(pool);
    CHECK_NOTES("release");
}

static void later_override(void) {
    id object = [Quiet new];
    objc_release(objc_retain(object));

    inherited_retain = class_getMethodImplementation([Tracked class], @selector(retain));
    CHECK(class_addMethod([Tracked class], @selector(retain), AS_IMP(noting_retain), "@@:"));
    objc_release(objc_retain(object));
    CHECK_NOTES("edited");
    objc_release(object);
}

int main(void) {
    compiled_override([Loud class]);
    compiled_override([Heir class]);
    later_override();
    CHECK_EQ(live_objects(), 0);
}
