// -retain, -copy and -dealloc may use the very property, association and weak reference that
// called them, even by way of another thread.

#include "TestRoot.h"
#include "Tracked.h"

@interface Holder : TestRoot {
    id retained;
    id copied;
}
@property(retain) id retained;
@property(copy) id copied;
@end

@implementation Holder
@synthesize retained, copied;
@end

static Holder *holder;
static id weak;
static int meddling;
static int interruptions;

// Reads everything and then clears it, under the feet of whichever operation is in progress.
static void *meddle(UNUSED void *argument) {
    void *pool = objc_autoreleasePoolPush();
    [holder.retained checkAlive];
    [holder.copied checkAlive];
    [objc_getAssociatedObject(holder, &holder) checkAlive];
    [objc_loadWeak(&weak) checkAlive];
    holder.retained = nil;
    holder.copied = nil;
    objc_removeAssociatedObjects(holder);
    objc_storeWeak(&weak, nil);
    objc_autoreleasePoolPop(pool);
    return NULL;
}

static void meddle_here(void) {
    meddle(NULL);
}

// A recursive lock would let the same thread in, but not this one.
static void meddle_elsewhere(void) {
    join_thread(start_thread(meddle, NULL));
}

static void (*interruption)(void);

static void interrupt(void) {
    if (meddling) {
        meddling = 0;
        interruptions++;
        interruption();
    }
}

@interface Meddler : Tracked
@end

@implementation Meddler
- (id)retain {
    interrupt();
    [self checkAlive];
    return [super retain];
}

- (BOOL)retainWeakReference {
    interrupt();
#if ABI_GNUSTEP
    return [super retain] != nil;
#else
    IMP inherited = class_getMethodImplementation([Tracked class], _cmd);
    return CAST(BOOL (*)(id, SEL), inherited)(self, _cmd);
#endif
}

- (id)copy {
    interrupt();
    return [super copy];
}

- (void)dealloc {
    interrupt();
    [super dealloc];
}
@end

static void set_retained(id value) {
    holder.retained = value;
}

static id get_retained(void) {
    return holder.retained;
}

static void set_copied(id value) {
    holder.copied = value;
}

static id get_copied(void) {
    return holder.copied;
}

static void set_associated(id value) {
    objc_setAssociatedObject(holder, &holder, value, OBJC_ASSOCIATION_RETAIN);
}

static id get_associated(void) {
    return objc_getAssociatedObject(holder, &holder);
}

static void store_new(void (*set)(id)) {
    id value = [Meddler new];
    set(value);
    [value release];
}

static void interrupt_each_step(void (*set)(id), id (*get)(void)) {
    interruptions = 0;
    meddling = 1;
    store_new(set);

    // The holder has the only reference, and drops it while the getter is retaining.
    void *pool = objc_autoreleasePoolPush();
    meddling = 1;
    id value = get();
    CHECK(value != nil);
    [value checkAlive];
    objc_autoreleasePoolPop(pool);

    store_new(set);
    meddling = 1;
    set(nil);
    CHECK_EQ(interruptions, 3);
    CHECK_EQ(live_objects(), 0);
}

static void interrupt_weak_steps(void) {
    id value = [Meddler new];
    interruptions = 0;
    objc_storeWeak(&weak, value);
    meddling = 1;
    id loaded = objc_loadWeakRetained(&weak);
    [loaded checkAlive];
    [loaded release];

    objc_storeWeak(&weak, value);
    meddling = 1;
    [value release];
    // A runtime that keeps the count itself need not call the class to load.
    CHECK(interruptions >= (ABI_GNUSTEP ? 1 : 2));
    CHECK_EQ(live_objects(), 0);
}

static void interrupt_everything(void (*how)(void)) {
    interruption = how;
    interrupt_each_step(set_retained, get_retained);
    interrupt_each_step(set_copied, get_copied);
    interrupt_each_step(set_associated, get_associated);
    interrupt_weak_steps();
}

int main(void) {
    holder = [Holder new];
    interrupt_everything(meddle_here);
    interrupt_everything(meddle_elsewhere);
    [holder release];
}
