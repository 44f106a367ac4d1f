// A class that counts its live instances and notices use after death, with or without ARC.
// This header defines the class: include it, after TestRoot.h, in one file of a program.

#ifndef TRACKED_H
#define TRACKED_H

#include <objc/objc-arc.h>

#include "check.h"

#ifndef __clang__
// gcc takes the argument of its own synthesized setters for unused.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

enum { TRACKED_ALIVE = 0x600d, TRACKED_DEAD = 0xdead };

static int tracked_instances;

static inline int live_objects(void) {
    return __atomic_load_n(&tracked_instances, __ATOMIC_SEQ_CST);
}

@interface Tracked : TestRoot {
  @public
    int state;
    const char *label;
}
// The object notes its label as it dies.
+ (id)newLabelled:(const char *)text;
- (void)checkAlive;
// Apple's and GCC's setters send the one, GNUstep's the other. A copy has no label.
- (id)copyWithZone:(void *)zone;
- (id)copy;
@end

@implementation Tracked
+ (id)newLabelled:(const char *)text {
    Tracked *object = [self new];
    object->label = text;
    return object;
}

- (id)init {
    self = [super init];
    state = TRACKED_ALIVE;
    increment(&tracked_instances);
    return self;
}

- (void)checkAlive {
    CHECK_EQ(state, TRACKED_ALIVE);
}

- (id)copyWithZone:(void *)UNUSED zone {
    return [self copy];
}

- (id)copy {
    [self checkAlive];
    return [[self class] new];
}

- (void)dealloc {
    CHECK_EQ(__atomic_exchange_n(&state, TRACKED_DEAD, __ATOMIC_SEQ_CST), TRACKED_ALIVE);
    __atomic_fetch_sub(&tracked_instances, 1, __ATOMIC_SEQ_CST);
    if (label) {
        note("%s", label);
    }
#ifndef __clang__
    [super dealloc];
#elif !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

#endif
