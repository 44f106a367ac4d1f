// An object that the runtime has been counting is sent -retain and -release once its class has
// its own: whether the object is given another class, or its class is given the methods.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"

@interface Counting : Tracked
@end

@implementation Counting
- (id)retain {
    note("retain");
    return [super retain];
}
@end

@interface Edited : Tracked
@end

@implementation Edited
@end

static id noting_retain(id self, SEL selector) {
    note("added");
    IMP inherited = class_getMethodImplementation([Tracked class], selector);
    return CAST(id (*)(id, SEL), inherited)(self, selector);
}

static void retain_in_every_way(id object) {
    id variable = nil;
    objc_storeStrong(&variable, object);
    objc_storeStrong(&variable, nil);
    objc_release(objc_retain(object));
    objc_release(objc_retainAutoreleasedReturnValue(object));
}

int main(void) {
    id moved = [Tracked new];
    retain_in_every_way(moved);
    object_setClass(moved, [Counting class]);
    retain_in_every_way(moved);
    CHECK_NOTES("retain retain retain");

    id edited = [Edited new];
    retain_in_every_way(edited);
    class_addMethod([Edited class], @selector(retain), AS_IMP(noting_retain), "@@:");
    retain_in_every_way(edited);
    CHECK_NOTES("added added added");

    [moved release];
    [edited release];
    CHECK_EQ(live_objects(), 0);
}
