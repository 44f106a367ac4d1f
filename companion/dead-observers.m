// Makes a notification centre forget an observer that has died without removing itself.
//
// That reference is weak on a Mac and from gnustep-base 1.31 on, and a plain pointer before. Each
// observer therefore gets an association that lists what it still observes, and removes exactly
// that when it is freed. Removing everything instead would search the centre's whole table.

#import "companion.h"

static void (*original_add)(id, SEL, id, SEL, id, id);
static void (*original_remove)(id, SEL, id, id, id);

// Lives as long as its observer.
@interface OBJCObservations : NSObject {
  @public
    void *observer;
    // For each centre, a dictionary from a name to a set of senders' addresses. NSNull is any name.
    NSMapTable *byCenter;
}
@end

@implementation OBJCObservations

// No override in a centre's subclass is called, since it could send a message to the observer.
- (void)dealloc {
    @autoreleasepool {
        for (id center in byCenter) {
            NSDictionary *byName = [byCenter objectForKey:center];
            for (id name in byName) {
                for (NSValue *sender in byName[name]) {
                    original_remove(center, @selector(removeObserver:name:object:), observer,
                                    name == [NSNull null] ? nil : name, [sender pointerValue]);
                }
            }
        }
    }
    [byCenter release];
    [super dealloc];
}

- (void)addCenter:(id)center name:(NSString *)name sender:(id)sender {
    NSMutableDictionary *byName = [byCenter objectForKey:center];
    if (!byName) {
        [byCenter setObject:byName = [NSMutableDictionary dictionary] forKey:center];
    }
    id key = name ? name : (id)[NSNull null];
    if (!byName[key]) {
        byName[key] = [NSMutableSet set];
    }
    [byName[key] addObject:[NSValue valueWithPointer:sender]];
}

// As for the centre, nil stands for every name or sender.
- (void)removeCenter:(id)center name:(NSString *)name sender:(id)sender {
    NSMutableDictionary *byName = [byCenter objectForKey:center];
    for (id key in name ? @[ name ] : [byName allKeys]) {
        if (sender) {
            [byName[key] removeObject:[NSValue valueWithPointer:sender]];
        }
        if (!sender || [byName[key] count] == 0) {
            [byName removeObjectForKey:key];
        }
    }
}

@end

static char KEY;

static void add_observer(id self, SEL _cmd, id observer, SEL selector, id name, id sender) {
    original_add(self, _cmd, observer, selector, name, sender);
    @autoreleasepool {
        @synchronized([OBJCObservations class]) {
            OBJCObservations *observations = objc_getAssociatedObject(observer, &KEY);
            if (!observations) {
                observations = [[OBJCObservations new] autorelease];
                observations->observer = observer;
                observations->byCenter = [[NSMapTable alloc]
                    initWithKeyOptions:NSPointerFunctionsWeakMemory |
                                       NSPointerFunctionsObjectPointerPersonality
                          valueOptions:NSPointerFunctionsStrongMemory
                              capacity:0];
                objc_setAssociatedObject(observer, &KEY, observations, RETAIN_UNTIL_DEATH);
            }
            [observations addCenter:self name:name sender:sender];
        }
    }
}

// A nil observer removes every observer from the center. Their lists are left as they are, which is
// harmless: at its death each observer is removed again.
static void remove_observer(id self, SEL _cmd, id observer, id name, id sender) {
    OBJCObservations *observations = objc_getAssociatedObject(observer, &KEY);
    if (observations) {
        @autoreleasepool {
            @synchronized([OBJCObservations class]) {
                [observations removeCenter:self name:name sender:sender];
            }
        }
    }
    original_remove(self, _cmd, observer, name, sender);
}

AT_START(watch_observers) {
    if (foundation_has("objc_delete_weak_refs")) {
        return;
    }
    Class center = objc_getRequiredClass("NSNotificationCenter");
    wrap_method(center, @selector(removeObserver:name:object:), remove_observer, &original_remove);
    wrap_method(center, @selector(addObserver:selector:name:object:), add_observer, &original_add);
}
