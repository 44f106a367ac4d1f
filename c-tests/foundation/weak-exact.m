// A weak reference changes no count, is nil from the last release on, and is never nil before.
//
// abi: foundation
// flags: -fno-objc-arc

#include <sys/resource.h>

#import "parts/own-counts.h"

static id weak;

static void check_weak_is(id expected) {
    id loaded = objc_loadWeakRetained(&weak);
    CHECK_EQ(loaded, expected);
    [loaded release];
}

static void check_life_of(Class cls) {
    id object = [[cls new] retain];
    NSUInteger count = [object retainCount];
    objc_storeWeak(&weak, object);
    check_weak_is(object);
    CHECK_EQ([object retainCount], count);
    CHECK_EQ(NSExtraRefCount(object), count - 1);
    [object release];
    check_weak_is(object);
    [object release];
    CHECK_EQ(weak, nil);
    CHECK_EQ(births, deaths);
}

static void (*inherited_dealloc)(id, SEL);
static id successor;

// The new object is likely to get the address of the one that is still in -dealloc.
static void dealloc_and_replace(id self, SEL command) {
    Class cls = object_getClass(self);
    check_weak_is(nil);
    objc_storeWeak(&weak, self);
    check_weak_is(nil);
    BOOL isFirst = successor != self;
    inherited_dealloc(self, command);
    if (isFirst) {
        successor = [cls new];
        objc_storeWeak(&weak, successor);
        check_weak_is(successor);
    }
}

static void check_dealloc_of(Class superclass) {
    char name[64];
    snprintf(name, sizeof name, "Replaced%s", class_getName(superclass));
    Class cls = objc_allocateClassPair(superclass, name, 0);
    inherited_dealloc = (void *)class_getMethodImplementation([Plain class], @selector(dealloc));
    class_addMethod(cls, @selector(dealloc), AS_IMP(dealloc_and_replace), "v@:");
    objc_registerClassPair(cls);

    successor = nil;
    id object = [cls new];
    objc_storeWeak(&weak, object);
    [object release];
    check_weak_is(successor);
    [successor release];
    CHECK_EQ(weak, nil);
    CHECK_EQ(births, deaths);
}

@interface StoresItself : CallsSuper
@end

@implementation StoresItself
- (void)dealloc {
    objc_storeWeak(&weak, self);
    check_weak_is(nil);
    [super dealloc];
}
@end

static void use_up_file_descriptors(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = 32;
    setrlimit(RLIMIT_NOFILE, &limit);
    while (dup(2) >= 0) {
    }
}

int main(void) {
    [[NSObject new] release];
    use_up_file_descriptors();
    [[StoresItself new] release];
    for (int kind = 0; kind < KINDS; kind++) {
        check_life_of(kind_of_count(kind));
        check_dealloc_of(kind_of_count(kind));
    }

    // A direct -dealloc makes no last release.
    id object = [Plain new];
    objc_storeWeak(&weak, object);
    [object dealloc];
    CHECK_EQ(weak, nil);
}
