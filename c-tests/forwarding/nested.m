// Forwarding within forwarding asks libc about the stack only once, however deep it goes, and
// coroutines may leave forwarded messages in any order.
//
// abi: apple
// valgrind: no (it mistakes a switch of stacks for a huge frame)

#include <ucontext.h>

#include "TestRoot.h"

static int stack_questions;

// This takes the place of libc's function, which reads /proc and so takes thousands of sends' time.
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    stack_questions++;
    void *real = dlsym(RTLD_NEXT, "pthread_getattr_np");
    return ((int (*)(pthread_t, pthread_attr_t *))real)(thread, attributes);
}

static id proxy;
static ucontext_t main_context, coroutines[2];

@interface Target : NSObject
@end

@implementation Target
- (long)descend:(long)levels {
    return levels == 0 ? 0 : 1 + [proxy descend:levels - 1];
}

- (long)descend:(long)levels thenSuspend:(ucontext_t *)coroutine {
    if (levels == 0) {
        swapcontext(coroutine, &main_context);
        return 0;
    }
    return 1 + [proxy descend:levels - 1 thenSuspend:coroutine];
}
@end

static Target *target;

@interface Proxy : NSProxy
@end

@implementation Proxy
- (id)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:target];
}
@end

static void run_coroutine(int index) {
    CHECK_EQ([proxy descend:20 thenSuspend:&coroutines[index]], 20);
    note("%d", index);
}

int main(void) {
    static char stacks[2][1 << 20];
    target = [Target new];
    proxy = [Proxy alloc];
    @autoreleasepool {
        for (int i = 0; i < 2; i++) {
            getcontext(&coroutines[i]);
            coroutines[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
            coroutines[i].uc_link = &main_context;
            makecontext(&coroutines[i], (any_function)run_coroutine, 1, i);
            swapcontext(&main_context, &coroutines[i]);
        }
        swapcontext(&main_context, &coroutines[0]);
        CHECK_EQ([proxy descend:40], 40);
        swapcontext(&main_context, &coroutines[1]);
        CHECK_NOTES("0 1");

        for (long levels = 0; levels < 70; levels++) {
            CHECK_EQ([proxy descend:levels], levels);
        }
    }
    CHECK(stack_questions <= 1);
    return 0;
}
