// All selectors of one name are one key, and a copying policy sends -copy.

#include "TestRoot.h"
#include "Tracked.h"

@interface Owner : Tracked
@end

@implementation Owner
- (id)badge {
    return objc_getAssociatedObject(self, _cmd);
}

- (id)copy {
    note("copy");
    return [Tracked new];
}
@end

int main(void) {
    Owner *owner = [Owner new];
    id value = [Tracked new];
    objc_setAssociatedObject(owner, @selector(badge), value, OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQ([owner badge], value);
    Method method = class_getInstanceMethod([Owner class], @selector(badge));
    CHECK_EQ(objc_getAssociatedObject(owner, method_getName(method)), value);
    CHECK_EQ(objc_getAssociatedObject(owner, @selector(copy)), nil);
    objc_setAssociatedObject(owner, sel_registerTypedName("badge", "@@:"), nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQ([owner badge], nil);

    objc_setAssociatedObject(value, "key", owner, OBJC_ASSOCIATION_COPY_NONATOMIC);
    CHECK_NOTES("copy");
    [owner release];
    [value release];
    CHECK_EQ(live_objects(), 0);
}
