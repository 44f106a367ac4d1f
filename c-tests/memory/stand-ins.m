// Compiled code may pass an instance where it declared a class, and read an isa as a property.

#include <objc/objc-accessors.h>

#include "TestRoot.h"
#include "Tracked.h"

@interface Factory : TestRoot
@end

@implementation Factory
- (id)alloc {
    return [Tracked alloc];
}
@end

int main(void) {
    id factory = [Factory new];
    id made = objc_alloc_init((Class)factory);
    CHECK_EQ(object_getClass(made), [Tracked class]);
    CHECK_EQ(objc_getProperty(made, @selector(class), 0, YES), [Tracked class]);
    [made release];
    [factory release];
}
