// What the cases of the ARC-on-Foundation program share.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

// Counts its live instances, and stops the program if one is used or freed after its end.
@interface Tracked : NSObject
+ (int)live;
- (void)checkAlive;
@end

// Overrides -release and calls super.
@interface Overrider : Tracked
@end

// Overrides -release and never calls super, as NSProxy and NSIndexPath do.
@interface SelfCounter : Tracked
@end

// Runs the function inside an NSAutoreleasePool, which ARC code may not name.
void with_foundation_pool(void (*body)(void));

void test_classes(void);
void test_literals(void);
void test_pools(void);
void test_blocks(void);
void test_exceptions(void);
void test_weak(void);
void test_weak_race(void);
void test_cached_release(void);
void test_release_in_drain(void);
void test_running_release(void);
