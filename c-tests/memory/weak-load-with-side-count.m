// An object whose count is in the side table stays dying until the last weak load has left it, even
// if its -dealloc has returned. Code for GCC's ABI in the process puts counts there on every CPU.
//
// abi: apple
// with: gcc-class.m -fobjc-runtime=gcc

#include "TestRoot.h"
#include "Tracked.h"

static int load_began, release_returned;
static id weak;

@interface Slow : Tracked
@end

@implementation Slow
- (id)retain {
    return [super retain];
}

- (BOOL)retainWeakReference {
    set_flag(&load_began);
    await_flag(&release_returned);
    return [super retainWeakReference];
}
@end

// This root has no -allowsWeakReference, so only its count can refuse a weak reference.
__attribute__((objc_root_class))
@interface Bare {
    Class isa;
}
@end

@implementation Bare
- (oneway void)release {
    _objc_rootRelease(self);
}

- (void)dealloc {
    objc_initWeakOrNil(&weak, self);
    note(weak ? "accepted" : "refused");
    object_dispose(self);
}
@end

static void *load(UNUSED void *unused) {
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    return NULL;
}

int main(void) {
    id object = [Slow new];
    CHECK_EQ(*(uintptr_t *)object, [Slow class]);
    objc_initWeak(&weak, object);
    pthread_t loader = start_thread(load, NULL);
    await_flag(&load_began);
    [object release];
    set_flag(&release_returned);
    join_thread(loader);

    // The next object at that address starts with a count of its own.
    id next = [Slow new];
    CHECK([next retainCount] == 1 && [next allowsWeakReference]);
    [next release];
    CHECK_EQ(live_objects(), 0);

    objc_release(class_createInstance(objc_getClass("Bare"), 0));
    CHECK_NOTES("refused");
}
