// Weak back-references do not deepen the recursion by which a long list is freed, and a coroutine
// that is suspended inside -dealloc makes no other object look dead.
//
// abi: foundation
// valgrind: no (it takes a switch of stacks for a very large frame)

#import <Foundation/Foundation.h>
#include <ucontext.h>

#include "check.h"

static int deaths;
static ucontext_t main_context, coroutine;

@interface Node : NSObject
@property(nonatomic) Node *next;
@property(nonatomic, weak) Node *previous;
@property(nonatomic) BOOL suspends;
@end

@implementation Node
- (void)dealloc {
    deaths++;
    if (_suspends) {
        swapcontext(&coroutine, &main_context);
    }
}
@end

// The debug library's frames are larger, and `scaled` shortens the list for it.
static void *free_long_list(void *UNUSED unused) {
    int length = scaled(50000);
    @autoreleasepool {
        Node *head;
        for (int i = 0; i < length; i++) {
            Node *node = [Node new];
            node.next = head;
            head.previous = node;
            head = node;
        }
    }
    CHECK_EQ(deaths, length);
    return NULL;
}

static __weak Node *suspended;

static void die_and_suspend(void) {
    __attribute__((objc_precise_lifetime)) Node *node = [Node new];
    node.suspends = YES;
    suspended = node;
}

int main(void) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    // Unoptimised ARC code needs more stack for each node than the runtime and Foundation together.
#ifdef __OPTIMIZE__
    pthread_attr_setstacksize(&attributes, 8 << 20);
#else
    pthread_attr_setstacksize(&attributes, 16 << 20);
#endif
    CHECK_EQ(pthread_create(&thread, &attributes, free_long_list, NULL), 0);
    join_thread(thread);

    static char stack[256 << 10];
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &main_context;
    makecontext(&coroutine, die_and_suspend, 0);
    swapcontext(&main_context, &coroutine);
    CHECK(suspended == nil);
    for (int round = 0; round < 2; round++) {
        @autoreleasepool {
            __attribute__((objc_precise_lifetime)) Node *node = [Node new];
            suspended = node;
            if (round == 0) {
                swapcontext(&main_context, &coroutine);
            }
            CHECK(suspended == node);
        }
    }
}
