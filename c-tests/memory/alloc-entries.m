// objc_alloc and its kin allocate as the messages would, overrides included.
//
// abi: apple gnustep

#include "TestRoot.h"
#include "Tracked.h"

@interface Custom : Tracked
@end

@implementation Custom
+ (id)alloc {
    note("alloc");
    return class_createInstance(self, 0);
}

- (id)init {
    note("init");
    return [super init];
}
@end

struct _NSZone;

@interface Zoned : Tracked
@end

@implementation Zoned
+ (id)allocWithZone:(struct _NSZone *)zone {
    note(zone ? "zone" : "no-zone");
    return class_createInstance(self, 0);
}
@end

static id refuse(UNUSED id self, UNUSED SEL selector) {
    return nil;
}

static void check_instance(Tracked *object, Class cls) {
    CHECK_EQ(object_getClass(object), cls);
    CHECK_EQ((uintptr_t)object % (2 * sizeof(void *)), 0);
    CHECK_EQ(object->label, NULL);
    CHECK_EQ([object retainCount], 1);
    [object release];
}

int main(void) {
    CHECK_EQ(objc_alloc(Nil), nil);
    CHECK_EQ(objc_allocWithZone(Nil), nil);
    CHECK_EQ(objc_alloc_init(Nil), nil);

    Class plain = [Tracked class];
    check_instance([objc_alloc(plain) init], plain);
    check_instance(objc_alloc_init(plain), plain);

    check_instance(objc_alloc_init([Custom class]), [Custom class]);
    CHECK_NOTES("alloc init");
    check_instance([objc_allocWithZone([Zoned class]) init], [Zoned class]);
    CHECK_NOTES("no-zone");
#if ABI_APPLE
    // NSObject's +alloc goes by way of +allocWithZone:.
    check_instance(objc_alloc_init([Zoned class]), [Zoned class]);
    CHECK_NOTES("no-zone");
#endif

    CHECK(class_addMethod(object_getClass(plain), @selector(alloc), AS_IMP(refuse), "@@:"));
    CHECK_EQ(objc_alloc(plain), nil);
    CHECK_EQ(objc_alloc_init(plain), nil);
    CHECK_EQ(live_objects(), 0);
}
