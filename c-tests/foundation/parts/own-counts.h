// Classes that override -retain and -release in each of the ways that programs do.
// A file that includes this is built without ARC.

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

static int births, deaths;

// Notices a second death, and any use after its first.
@interface Plain : NSObject {
    int isAlive;
}
- (void)checkAlive;
@end

@implementation Plain
- (id)init {
    if ((self = [super init])) {
        isAlive = 1;
        increment(&births);
    }
    return self;
}

- (void)checkAlive {
    CHECK_EQ(__atomic_load_n(&isAlive, __ATOMIC_RELAXED), 1);
}

- (void)dealloc {
    CHECK_EQ(__atomic_exchange_n(&isAlive, 0, __ATOMIC_RELAXED), 1);
    increment(&deaths);
    [super dealloc];
}
@end

@interface CallsSuper : Plain
@end

@implementation CallsSuper
- (id)retain {
    return [super retain];
}

- (oneway void)release {
    [super release];
}
@end

@interface CallsFunctions : Plain
@end

@implementation CallsFunctions
- (oneway void)release {
    if (NSDecrementExtraRefCountWasZero(self)) {
        [self dealloc];
    }
}
@end

// Its -retainCount, which it inherits, is always 1.
@interface KeepsCount : Plain {
    int extra;
}
@end

@implementation KeepsCount
- (id)retain {
    __atomic_fetch_add(&extra, 1, __ATOMIC_RELAXED);
    return self;
}

- (oneway void)release {
    if (__atomic_fetch_sub(&extra, 1, __ATOMIC_ACQ_REL) == 0) {
        [self dealloc];
    }
}
@end

@interface KeepsCountToo : KeepsCount
@end

@implementation KeepsCountToo
- (oneway void)release {
    [super release];
}
@end

enum { KINDS = 5 };

static inline Class kind_of_count(unsigned index) {
    const char *names[KINDS] = {"Plain", "CallsSuper", "CallsFunctions", "KeepsCount", "KeepsCountToo"};
    return objc_getClass(names[index % KINDS]);
}
