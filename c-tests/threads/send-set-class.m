// object_setClass loses neither a send nor a count, though class and count may share a word.

#include <objc/objc-arc.h>

#include "parts/racing.h"

@implementation Target
- (int)version {
    return 1;
}
@end

@interface Disguise : Target
@end

@implementation Disguise
- (int)version {
    return 2;
}
@end

static Target *object;

static void send(void) {
    objc_retain(object);
    int seen = [object version];
    CHECK(seen == 1 || seen == 2);
    objc_release(object);
}

static void change_class(void) {
    Class plain = [Target class];
    Class disguise = [Disguise class];
    for (int round = 0; round < scaled(50000); round++) {
        CHECK_EQ(object_setClass(object, disguise), plain);
        CHECK_EQ([object version], 2);
        CHECK_EQ(object_setClass(object, plain), disguise);
        CHECK_EQ([object version], 1);
    }
}

int main(void) {
    object = [Target new];
    race(send, change_class);
    CHECK_EQ([object retainCount], 1);
    [object release];
}
