// A superclass with more ivars than its subclasses were told of.

#include "TestRoot.h"

enum { SIZE = 37 };

@interface Base : TestRoot {
    char hidden[SIZE];
}
@end

@implementation Base
- (void)fill {
    memset(hidden, 0x5a, SIZE);
}
- (BOOL)isIntact {
    for (int i = 0; i < SIZE; i++) {
        if (hidden[i] != 0x5a) {
            return NO;
        }
    }
    return YES;
}
@end
