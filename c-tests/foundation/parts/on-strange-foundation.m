#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "check.h"

@protocol Counting
+ (id)new;
- (unsigned long)retainCount;
@end

int main(void) {
    id<Counting> object = [(Class)objc_getClass("NSObject") new];
    id weak;
    objc_initWeak(&weak, object);
    CHECK_EQ(objc_loadWeakRetained(&weak), object);
    CHECK_EQ([object retainCount], 2);
    objc_release(object);
    CHECK_EQ(weak, object);
    objc_release(object);
    CHECK_EQ(weak, nil);
}
