// A -dealloc may keep its object for reuse. In its next life the object is like any other,
// however many other objects are being deallocated.
// While -dealloc runs, no thread can make a weak reference to it.
//
// abi: foundation
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>
#include <pthread.h>

#include "check.h"

static id spare;
static int deallocs;

static void *store_weakly(void *object) {
    id weak;
    objc_initWeak(&weak, object);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
    return NULL;
}

@interface Reused : NSObject
@end

@implementation Reused
+ (id)allocWithZone:(NSZone *)zone {
    id object = spare ? spare : [super allocWithZone:zone];
    spare = nil;
    return object;
}

- (void)dealloc {
    pthread_t thread;
    pthread_create(&thread, NULL, store_weakly, self);
    pthread_join(thread, NULL);
    if (++deallocs < 3)
        spare = self;
    else
        [super dealloc];
}
@end

static void live_again(int life) {
    id weak;
    @autoreleasepool {
        id object = [[Reused new] autorelease];
        objc_initWeak(&weak, object);
        CHECK_EQ(objc_loadWeak(&weak), object);
    }
    CHECK_EQ(deallocs, life);
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);
    objc_destroyWeak(&weak);
}

// Each frees the next from its -dealloc, and the last gives the spare object its second life.
@interface Link : NSObject {
  @public
    Link *next;
}
@end

@implementation Link
- (void)dealloc {
    if (next)
        [next release];
    else
        live_again(2);
    store_weakly(self);
    [super dealloc];
}
@end

int main(void) {
    live_again(1);
    Link *chain = nil;
    for (int length = 0; length < 300; length++) {
        Link *link = [Link new];
        link->next = chain;
        chain = link;
    }
    [chain release];
    live_again(3);

    id object = [Reused new];
    CHECK_EQ(objc_release_fast_no_destroy_np(object), YES);
    [object dealloc];
}
