// Under Apple's rules a class that overrides +retain and its kin is sent them, and so is its subclass.
//
// abi: apple

#include <objc/objc-arc.h>

#include "TestRoot.h"

@interface Watched : TestRoot
@end

@implementation Watched
+ (id)retain {
    note("retain");
    return self;
}

+ (oneway void)release {
    note("release");
}

+ (id)autorelease {
    note("autorelease");
    return self;
}
@end

@interface Child : Watched
@end

@implementation Child
@end

static void count(id cls) {
    CAST(void (*)(id), objc_release)(CAST(id (*)(id), objc_retain)(cls));
    CAST(id (*)(id), objc_autorelease)(cls);
}

int main(void) {
    count([Watched class]);
    CHECK_NOTES("retain release autorelease");
    count([Child class]);
    CHECK_NOTES("retain release autorelease");
    count([TestRoot class]);
    CHECK_NOTES("");
}
