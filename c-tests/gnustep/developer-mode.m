// In developer mode a class that is loaded again updates the old one, or takes over its name.
//
// plugin: draft-1.m
// plugin: draft-2.m
// plugin: draft-3.m

#include <objc/developer.h>

#include "TestRoot.h"

@protocol Editions
+ (int)edition;
- (int)edition;
@end

int main(void) {
    objc_setDeveloperMode_np(objc_developer_mode_developer);
    open_plugin("draft-1");
    id original = (id)objc_getClass("Draft"), object = [original new];
    CHECK_EQ([object edition], 1);

    open_plugin("draft-2");
    CHECK_EQ(objc_getClass("Draft"), original);
    CHECK_EQ([object edition], 2);
    CHECK_EQ([original edition], 2);

    // This edition has another ivar, so the old instance cannot use its methods.
    open_plugin("draft-3");
    CHECK_EQ([(id)objc_getClass("Draft") edition], 3);
    CHECK_EQ([object edition], 2);
    [object release];
}
