// Sends known messages, and leaves known objects alive. An argument asks for one thing more.

#include "TestRoot.h"

#include <objc/message.h>

@protocol Ticking
- (void)tick;
@end

@interface Counter : TestRoot <Ticking> {
    int ticks;
    const char *labels[2];
}
@property(readonly) int ticks;
+ (void)reset;
- (double)add:(long)amount from:(Counter *)other;
@end

@interface LoudCounter : Counter
@end

@implementation Counter
@synthesize ticks;
+ (void)reset {
}
- (void)tick {
    ticks++;
}
- (double)add:(long)amount from:(Counter *)other {
    return amount + other->ticks;
}
@end

@implementation LoudCounter
- (void)tick {
    [super tick];
}
@end

static void *tick(void *counter) {
    [(Counter *)counter tick];
    return NULL;
}

static void nothing(void) {
}

int main(int count, char **arguments) {
    const char *extra = count > 1 ? arguments[1] : "";
    Counter *plain = [Counter new], *loud = [LoudCounter new], *freed = [Counter new];
    [Counter new];
    for (int round = 0; round < 3; round++) {
        [plain tick];
    }
    [loud tick];
    [LoudCounter reset];
    [freed release];

    if (!strcmp(extra, "use-freed")) {
        [freed tick];
    } else if (!strcmp(extra, "thread")) {
        pthread_t thread;
        pthread_create(&thread, NULL, tick, plain);
        pthread_join(thread, NULL);
    } else if (!strcmp(extra, "many-methods")) {
        for (int index = 0; index < 100; index++) {
            char name[16];
            snprintf(name, sizeof name, "method%d", index);
            class_addMethod([Counter class], sel_registerName(name), (IMP)nothing, "v@:");
            objc_msg_lookup(plain, sel_registerName(name));
        }
    } else if (!strncmp(extra, "Odd", 3)) {
        Class cls = objc_allocateClassPair([Counter class], extra, 0);
        objc_registerClassPair(cls);
        Counter *kept = [cls new], *dead = [cls new];
        class_addMethod(cls, @selector(tick), (IMP)nothing, "v@:");
        [kept tick];
        [dead release];
        if (count > 2) {
            [dead tick];
        }
    }
}
