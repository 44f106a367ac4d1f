// With Foundation's own zombies on, an object's associations still end with it.
//
// abi: foundation
// env: NSZombieEnabled=YES NSDeallocateZombies=YES
// valgrind: no (Foundation keeps a record of every zombie)

#import <Foundation/Foundation.h>
#include <objc/runtime.h>

#include "check.h"

int main(void) {
    static char key;
    for (int i = 0; i < 100; i++) {
        __weak id value;
        @autoreleasepool {
            id owner = [NSObject new], strong = [NSObject new];
            CHECK(objc_getAssociatedObject(owner, &key) == nil);
            objc_setAssociatedObject(owner, &key, strong, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            value = strong;
        }
        CHECK(value == nil);
    }
}
