// A caller that keeps a slot until objc_method_cache_version moves never calls a stale method.
//
// abi: gnustep

#include "TestRoot.h"
#include "sending.h"

@interface Base : TestRoot
@end

@implementation Base
- (int)value {
    return 0;
}
@end

@interface Derived : Base
@end

@implementation Derived
@end

static int lookups;

static int cached_value(id object) {
    static struct objc_slot2 *slot;
    static uint64_t version;
    if (!slot || version != objc_method_cache_version) {
        slot = objc_get_slot2(object_getClass(object), @selector(value), &version);
        lookups++;
    }
    return call_int(slot->method, object, @selector(value));
}

int main(void) {
    Derived *object = [Derived new];
    CHECK_EQ(cached_value(object), 0);
    CHECK_EQ([object value], 0);
    CHECK_EQ(cached_value(object), 0);
    CHECK_EQ(lookups, 1);

    uint64_t version = 0;
    objc_slot_lookup_version(&object, @selector(value), &version);
    CHECK(version != 0);
    CHECK_EQ(version, objc_method_cache_version);

    Method inherited = class_getInstanceMethod([Base class], @selector(value));
    method_setImplementation(inherited, AS_IMP(returns_1));
    CHECK_EQ(cached_value(object), 1);

    class_addMethod([Derived class], @selector(value), AS_IMP(returns_2), INT_METHOD);
    CHECK_EQ(cached_value(object), 2);

    class_replaceMethod([Derived class], @selector(value), AS_IMP(returns_3), INT_METHOD);
    CHECK_EQ(cached_value(object), 3);

    Method own = class_getInstanceMethod([Derived class], @selector(value));
    method_exchangeImplementations(own, inherited);
    CHECK_EQ(cached_value(object), 1);
    [object release];
    return 0;
}
