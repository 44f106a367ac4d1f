// A protocol is an immortal instance of the class Protocol.
//
// abi: apple

#include "TestRoot.h"

@protocol First
@end

@protocol Second
@end

// By symbol, as a subclass or a category would refer to it.
extern char protocol_class[] __asm__("OBJC_CLASS_$_Protocol");

int main(void) {
    id first = @protocol(First);
    CHECK_EQ(objc_getClass("Protocol"), protocol_class);
    CHECK_EQ([first class], protocol_class);
    CHECK_EQ(objc_getProtocol("First"), first);
    CHECK([first isEqual:@protocol(First)]);
    CHECK(![first isEqual:@protocol(Second)]);

    CHECK_EQ([first retain], first);
    [first release];
    [first release];
    CHECK_STR(protocol_getName(first), "First");
    return 0;
}
