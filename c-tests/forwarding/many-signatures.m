// Signatures stay right while far more distinct types are read than the runtime keeps parsed.
//
// abi: apple

#include <objc/NSObject.h>

#include "check.h"

static NSMethodSignature *returning_chars(int count) {
    char types[32];
    snprintf(types, sizeof types, "{?=[%dc]}@:", count);
    return [NSMethodSignature signatureWithObjCTypes:types];
}

int main(void) {
    @autoreleasepool {
        NSMethodSignature *first = returning_chars(1);
        for (int count = 1; count < 2500; count++)
            CHECK_EQ([returning_chars(count) methodReturnLength], count);
        CHECK_STR([first methodReturnType], "{?=[1c]}");
    }
}
