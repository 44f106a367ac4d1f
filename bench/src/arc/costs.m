// ARC's everyday operations on a subclass of NSObject: the built-in one, or with FOUNDATION the
// distribution's.
#ifdef FOUNDATION
#import <Foundation/Foundation.h>
#else
#include <objc/NSObject.h>
#endif

#include "harness.h"
#include "support.h"

@interface Node : NSObject
@property(nonatomic) Node *next;
@property(nonatomic, weak) Node *parent;
@end

@implementation Node
- (Node *)made {
    return [Node new];
}
@end

// Repeats a statement, which may use `i` and three nodes. `a.next` is `b`, and `b.parent` is `a`.
#define REPEAT(function, name, ...)                                                                \
    static void function(long count) {                                                             \
        @autoreleasepool {                                                                         \
            __attribute__((objc_precise_lifetime, unused)) Node *a = [Node new], *b = [Node new],  \
                                                                *c = [Node new];                   \
            a.next = b, b.parent = a;                                                              \
            for (long i = 0; i < count; i++) {                                                     \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
            CHECK(a.next && b.parent == a && !c.parent);                                           \
        }                                                                                          \
    }                                                                                              \
    CASE(function, name, .run = function)

// Unlike CHECK, this releases the value before it branches, as ordinary code would.
#define EXPECT(value)                                                                              \
    if (!(value))                                                                                  \
    check_failed(__FILE__, __LINE__, #value)

REPEAT(set_strong, "arc-set", a.next = i & 1 ? b : c)
REPEAT(get_strong, "arc-get", EXPECT(a.next))
REPEAT(create, "arc-create", EXPECT([a made]))
REPEAT(get_weak, "arc-weak-get", EXPECT(b.parent))
REPEAT(outlive, "arc-weak-life", Node *node = [Node new]; c.parent = node)
REPEAT(pool, "arc-pool", @autoreleasepool { __attribute__((unused)) __autoreleasing Node *n = b; })
