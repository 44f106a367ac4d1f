// A collection that changes during for-in goes to the handler, or is fatal without one.

#include "TestRoot.h"

struct enumeration_state {
    unsigned long state;
    id *items;
    unsigned long *mutations;
    unsigned long extra[5];
};

@interface Trio : TestRoot {
  @public
    unsigned long changes;
    id items[3];
}
@end

@implementation Trio
- (unsigned long)countByEnumeratingWithState:(void *)opaque
                                     objects:(id *)UNUSED buffer
                                       count:(unsigned long)UNUSED room {
    struct enumeration_state *state = opaque;
    state->items = items;
    state->mutations = &changes;
    return state->state++ ? 0 : COUNT_OF(items);
}
@end

static Trio *trio;

static void handler(id collection) {
    CHECK_EQ(collection, trio);
    note("mutated");
    // Undoing the change keeps it from being reported at every later step.
    trio->changes--;
}

static void change_at_first_item(void) {
    int index = 0;
    for (id item in trio) {
        CHECK_EQ(item, nil);
        note("%d", index);
        trio->changes += index++ == 0;
    }
}

int main(void) {
    trio = [Trio new];
    CHECK_ABORTS(FATAL "Trio", change_at_first_item());
    objc_setEnumerationMutationHandler(handler);
    change_at_first_item();
    CHECK_NOTES("0 mutated 1 2");
    [trio release];
}
