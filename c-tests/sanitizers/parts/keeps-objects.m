// Leaks nothing, though objects are still in use at exit in each place that the runtime keeps
// them. With an argument it loses one, which shows that the checker is looking.

#include <Block.h>
#include <objc/objc-arc.h>

#include "TestRoot.h"
#include "sending.h"

@protocol Named
- (int)answer;
@end

@interface Node : TestRoot <Named> {
  @public
    id next;
}
@property(retain) id next;
@end

// gcc thinks that a synthesized setter ignores its argument.
#pragma GCC diagnostic ignored "-Wunused-parameter"

@implementation Node
@synthesize next;
- (int)answer {
    return 42;
}
@end

// Not static, or the compiler would drop the stores.
id kept, instance, weak;
Class made;
static char key;

static int one(UNUSED id self, UNUSED SEL selector) {
    return 1;
}

// Enough methods for its cache to grow several times.
static Class make_class(const char *name) {
    Class cls = objc_allocateClassPair([Node class], name, 0);
    CHECK(class_addIvar(cls, "extra", sizeof(int), 2, "i"));
    CHECK(class_addProtocol(cls, @protocol(Named)));
    objc_registerClassPair(cls);
    id object = [cls new];
    for (int index = 0; index < 40; index++) {
        char selector[16];
        snprintf(selector, sizeof selector, "method%d", index);
        CHECK(class_addMethod(cls, sel_registerName(selector), (IMP)(void (*)(void))one, "i@:"));
        CHECK_EQ(send_int(object, sel_registerName(selector)), 1);
    }
    [object release];
    return cls;
}

#ifdef __BLOCKS__
int (^kept_block)(void);

// One block is kept by a variable, and the other only by its IMP.
static void keep_blocks(void) {
    __block int count = 0;
    kept_block = Block_copy(^{
        return ++count;
    });
    IMP imp = imp_implementationWithBlock(^(UNUSED id self) {
        return ++count;
    });
    CHECK(class_addMethod([Node class], @selector(count), imp, "i@:"));
    CHECK_EQ(kept_block() + send_int(kept, @selector(count)), 3);
}
#endif

static void *use_objects(void *should_leak) {
    void *pool = objc_autoreleasePoolPush();
    kept = [Node new];
    [kept setNext:[[Node new] autorelease]];
    objc_setAssociatedObject(kept, &key, [[Node new] autorelease], OBJC_ASSOCIATION_RETAIN);
    objc_initWeak(&weak, [kept next]);
    @synchronized(kept) {
        CHECK_EQ([kept answer], 42);
    }
    @try {
        @throw kept;
    } @catch (Node *caught) {
        CHECK([caught respondsToSelector:@selector(answer)]);
    }
    CHECK(class_getProperty([Node class], "next") || ABI_GCC);
#ifdef __BLOCKS__
    keep_blocks();
#endif
    made = make_class("Kept");
    instance = [made new];
    objc_disposeClassPair(make_class("Disposed"));
    objc_autoreleasePoolPop(pool);
    if (should_leak) {
        CHECK_EQ([[Node new] answer], 42);
    }
    return NULL;
}

int main(int argc, char **argv) {
    // A thread of its own leaves no stray pointer on the stack that is searched at exit.
    join_thread(start_thread(use_objects, argc > 1 ? argv : NULL));
    objc_autoreleasePoolPush();
    [[Node new] autorelease];
}
