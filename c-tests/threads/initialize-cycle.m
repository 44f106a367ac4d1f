// Three threads, each inside a +initialize that messages the next one's class, all finish.

#include "TestRoot.h"

static const char *const NAMES[] = {"Rock", "Paper", "Scissors"};

static int entered;
static int all_entered;

@interface Player : TestRoot
+ (int)number;
@end

@implementation Player
+ (int)number {
    return -1;
}

+ (void)initialize {
    if ([self number] < 0) {
        return;
    }
    if (increment(&entered) == COUNT_OF(NAMES)) {
        set_flag(&all_entered);
    }
    await_flag(&all_entered);
    int next = ([self number] + 1) % COUNT_OF(NAMES);
    CHECK_EQ([(id)objc_getClass(NAMES[next]) number], next);
}
@end

@interface Rock : Player
@end

@implementation Rock
+ (int)number {
    return 0;
}
@end

@interface Paper : Player
@end

@implementation Paper
+ (int)number {
    return 1;
}
@end

@interface Scissors : Player
@end

@implementation Scissors
+ (int)number {
    return 2;
}
@end

static void play(int index) {
    CHECK_EQ([(id)objc_getClass(NAMES[index]) number], index);
}

int main(void) {
    run_threads(COUNT_OF(NAMES), play);
    CHECK_EQ(entered, COUNT_OF(NAMES));
}
