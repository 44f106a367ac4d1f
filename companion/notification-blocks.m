// Releases a notification observer's block when the observer is removed.
//
// gnustep-base 1.28 never frees such an observer, and we cannot either, since another thread may be
// posting to it. So Foundation gets a small block of ours, which lets go of the program's.

#import "companion.h"

#import <objc/blocks_private.h>

@interface OBJCBlockObservation : NSObject
// Nil once the observer has been removed.
@property(copy) void (^block)(NSNotification *);
@property(retain) NSOperationQueue *queue;
@property(copy) NSString *name;
@property(assign) void *sender;
@end

@implementation OBJCBlockObservation

- (void)deliver:(NSNotification *)notification {
    NSOperationQueue *queue = self.queue;
    void (^block)(NSNotification *) = self.block;
    if (block && queue) {
        [queue addOperationWithBlock:^{
            block(notification);
        }];
    } else if (block) {
        block(notification);
    }
}

- (void)dealloc {
    [_block release];
    [_queue release];
    [_name release];
    [super dealloc];
}

@end

static char observationKey;
static id (*original_add)(id, SEL, id, id, id, void (^)(NSNotification *));
static void (*original_remove)(id, SEL, id, id, id);

static id add(id self, SEL _cmd, id name, id sender, id queue, id block) {
    // Only a real block on the stack or the heap can own anything. Code that gcc built passes a
    // bare record, which must not be sent a message.
    void *isa = block ? *(void **)block : NULL;
    if (isa != _NSConcreteStackBlock && isa != _NSConcreteMallocBlock) {
        return original_add(self, _cmd, name, sender, queue, block);
    }
    OBJCBlockObservation *observation = [OBJCBlockObservation new];
    observation.block = block;
    observation.queue = queue;
    observation.name = name;
    observation.sender = sender;
    id observer = original_add(self, _cmd, name, sender, nil, ^(NSNotification *notification) {
        // A thread that posts need not have a pool, and the getters use one.
        @autoreleasepool {
            [observation deliver:notification];
        }
    });
    objc_setAssociatedObject(observer, &observationKey, observation, OBJC_ASSOCIATION_ASSIGN);
    [observation release];
    return observer;
}

static void remove_observer(id self, SEL _cmd, id observer, id name, id sender) {
    OBJCBlockObservation *observation = objc_getAssociatedObject(observer, &observationKey);
    if (observation && (!name || [name isEqual:observation.name]) &&
        (!sender || sender == observation.sender)) {
        observation.block = nil;
        observation.queue = nil;
    }
    original_remove(self, _cmd, observer, name, sender);
}

AT_START(release_notification_blocks) {
    Class center = objc_getRequiredClass("NSNotificationCenter");
    wrap_method(center, @selector(addObserverForName:object:queue:usingBlock:), add, &original_add);
    wrap_method(center, @selector(removeObserver:name:object:), remove_observer, &original_remove);
}
