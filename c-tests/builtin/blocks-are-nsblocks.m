// Every block is an NSBlock and an NSObject, answers -invoke, and gains NSBlock's categories.
//
// abi: apple foundation
// flags: -fblocks -fno-objc-arc

#include <objc/NSObject.h>

#include "check.h"

// No header declares this class, here or on a Mac.
@interface NSBlock : NSObject
- (void)invoke;
@end

@implementation NSBlock (Twice)
- (void)invokeTwice {
    [self invoke];
    [self invoke];
}
@end

int main(void) {
    @autoreleasepool {
        int captured = 7;
        id global = ^{ note("global"); };
        id stack = ^{ note("%d", captured); };
        id blocks[] = {global, stack, [[stack copy] autorelease]};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            CHECK([blocks[i] isKindOfClass:objc_getClass("NSBlock")]);
            CHECK([blocks[i] isKindOfClass:[NSObject class]]);
            [blocks[i] invokeTwice];
        }
        CHECK_NOTES("global global 7 7 7 7");
    }
}
