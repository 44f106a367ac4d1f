// One pass through every part of the runtime that has a lock, checking each result.
// Safe on any number of threads. Include it after Tracked.h, in one file without ARC.

#ifndef WORKOUT_H
#define WORKOUT_H

#include <objc/objc-sync.h>

#include "sending.h"

@interface Athlete : Tracked {
    id kit;
}
@property(retain) id kit;
@end

@implementation Athlete
@synthesize kit;

- (void)dealloc {
    [kit release];
    [super dealloc];
}
@end

@interface Athlete (AddedAtRunTime)
- (int)score;
@end

static inline void work_out_methods(Athlete *athlete, const char *name) {
    Class cls = object_getClass(athlete);
    CHECK_STR(sel_getName(sel_registerName(name)), name);
    CHECK(class_addMethod(cls, @selector(score), AS_IMP(returns_1), INT_METHOD));
    CHECK_EQ([athlete score], 1);
    class_replaceMethod(cls, @selector(score), AS_IMP(returns_2), INT_METHOD);
    CHECK_EQ([athlete score], 2);
}

static inline void work_out_memory(Athlete *athlete) {
    void *pool = objc_autoreleasePoolPush();
    id kit = [[Tracked new] autorelease];
    id weak;
    objc_initWeak(&weak, kit);
    athlete.kit = kit;
    CHECK_EQ(athlete.kit, objc_loadWeak(&weak));
    objc_setAssociatedObject(athlete, athlete, kit, OBJC_ASSOCIATION_RETAIN);
    CHECK_EQ(objc_getAssociatedObject(athlete, athlete), kit);
    objc_destroyWeak(&weak);
    objc_autoreleasePoolPop(pool);
}

static inline void work_out_exceptions(Athlete *athlete) {
    @try {
        @synchronized(athlete) {
            @throw athlete;
        }
    } @catch (Athlete *caught) {
        CHECK_EQ(caught, athlete);
    }
    CHECK(objc_sync_exit(athlete) != OBJC_SYNC_SUCCESS);
}

static inline void work_out(void) {
    static int passes;
    char name[32];
    snprintf(name, sizeof name, "Athlete%d", increment(&passes));
    Class cls = new_subclass([Athlete class], name);
    CHECK_EQ(objc_getClass(name), cls);

    Athlete *athlete = [cls new];
    work_out_methods(athlete, name);
    work_out_memory(athlete);
    work_out_exceptions(athlete);
    [athlete release];
    objc_disposeClassPair(cls);
}

#endif
