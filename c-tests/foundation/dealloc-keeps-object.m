// A -dealloc may keep its object for reuse. In its next life the object is like any other.
//
// abi: foundation
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

static id spare;
static int deallocs;

@interface Reused : NSObject
@end

@implementation Reused
+ (id)allocWithZone:(NSZone *)zone {
    id object = spare ? spare : [super allocWithZone:zone];
    spare = nil;
    return object;
}

- (void)dealloc {
    if (++deallocs < 3)
        spare = self;
    else
        [super dealloc];
}
@end

int main(void) {
    for (int life = 1; life <= 3; life++) {
        id weak;
        @autoreleasepool {
            id object = [[Reused new] autorelease];
            objc_initWeak(&weak, object);
            CHECK_EQ(objc_loadWeak(&weak), object);
        }
        CHECK_EQ(deallocs, life);
        CHECK_EQ(objc_loadWeakRetained(&weak), nil);
        objc_destroyWeak(&weak);
    }
}
