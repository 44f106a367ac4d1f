// NSObject allocates, initializes, counts and frees, calling overrides on the way.
//
// abi: apple

#include "TestRoot.h"

@interface Traced : NSObject {
@public
    long field;
}
@end

@implementation Traced
- (id)init {
    note("init");
    return [super init];
}
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

int main(void) {
    CHECK_EQ(class_getInstanceSize([NSObject class]), sizeof(Class));
    CHECK_EQ(class_getSuperclass([NSObject class]), Nil);

    Traced *object = [Traced alloc];
    CHECK_EQ(object->field, 0);
    CHECK_NOTES("");
    CHECK_EQ([object init], object);
    CHECK_NOTES("init");

    // The count lies in the isa word, which must lead to the class all the while.
    CHECK_EQ([object retainCount], 1);
    for (int count = 2; count <= 1000; count++) {
        CHECK_EQ([object retain], object);
        CHECK_EQ([object retainCount], count);
        CHECK_EQ(object_getClass(object), [Traced class]);
    }
    for (int count = 1000; count > 1; count--) {
        [object release];
    }
    CHECK_NOTES("");
    [object release];
    CHECK_NOTES("dealloc");

    @autoreleasepool {
        [[Traced new] autorelease];
        CHECK_NOTES("init");
    }
    CHECK_NOTES("dealloc");

    // A class has no count to run out.
    id cls = [Traced class];
    CHECK_EQ([cls retain], cls);
    [cls release];
    [cls release];
    [[cls new] release];
    CHECK_NOTES("init dealloc");
    return 0;
}
