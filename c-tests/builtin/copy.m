// object_copy of a built-in object gives an empty one, which frees nothing of the original's.
//
// abi: apple

#include <objc/objc-arc.h>

#include "TestRoot.h"

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"i@:d"];
    id copy = object_copy(signature, 0);
    @try {
        [copy numberOfArguments];
    } @catch (NSException *exception) {
        note("refused");
    }
    CHECK_NOTES("refused");
    [copy release];
    CHECK_EQ([signature numberOfArguments], 3);
    objc_autoreleasePoolPop(pool);
}
