// There is no garbage collector, so hiding an ivar from it changes nothing.
//
// abi: gcc

#include "TestRoot.h"

@interface Box : TestRoot {
@public
    id content;
}
@end

@implementation Box
@end

int main(void) {
    class_ivar_set_gcinvisible([Box class], "content", YES);
    Ivar content = class_getInstanceVariable([Box class], "content");
    CHECK_STR(ivar_getTypeEncoding(content), "@");

    Box *box = [Box new];
    box->content = box;
    CHECK_EQ(object_getIvar(box, content), box);
    [box release];
    return 0;
}
