// Changes to the class hierarchy while the program runs.
#include <stdlib.h>

#include "harness.h"
#include "root.h"

enum { SUBCLASSES = 1000, MOST_NEW_CLASSES = 100000 };
static Name *names;

static void prepare_subclassing(void) {
    names = make_names("Made", MOST_NEW_CLASSES);
    release_last([Item new]);
}

// The message goes to an instance, which sets up both the class and its metaclass.
static void subclass(long count) {
    CHECK(count <= MOST_NEW_CLASSES);
    Class superclass = [Item class];
    for (long i = 0; i < count; i++) {
        Item *instance = class_createInstance(make_subclass(superclass, names[i].text), 0);
        CHECK([instance one] == 1);
        object_dispose(instance);
    }
}
CASE(subclass, "subclass", .run = subclass, .prepare = prepare_subclassing,
     .single_batch = SUBCLASSES)

@interface Swizzled : Root
- (long)first;
- (long)second;
@end

@implementation Swizzled
- (long)first {
    return 0;
}

- (long)second {
    return 1;
}
@end

static Swizzled *instances[SUBCLASSES];
static Method first, second;

// Every subclass has used both methods, so each has something to forget.
static void prepare_exchange(void) {
    names = make_names("Swizzled", SUBCLASSES);
    for (int i = 0; i < SUBCLASSES; i++) {
        instances[i] = [make_subclass([Swizzled class], names[i].text) new];
        CHECK([instances[i] first] == 0 && [instances[i] second] == 1);
    }
    first = class_getInstanceMethod([Swizzled class], @selector(first));
    second = class_getInstanceMethod([Swizzled class], @selector(second));
}

static void exchange(long count) {
    static long exchanges;
    for (long i = 0; i < count; i++) {
        method_exchangeImplementations(first, second);
        exchanges++;
        // Two sends in a row go to one subclass, so a stale answer cannot pass as the right one.
        CHECK([instances[exchanges / 2 % SUBCLASSES] first] == exchanges % 2);
    }
}
CASE(exchange, "exchange", .run = exchange, .prepare = prepare_exchange)
