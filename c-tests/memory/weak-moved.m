// A weak variable whose bytes were moved reads as its object while that lives, and then as nil.

#include "TestRoot.h"
#include "Tracked.h"

static id *moved(id *variable) {
    id *copy = memcpy(malloc(sizeof(id)), variable, sizeof(id));
    free(variable);
    return copy;
}

static id *weak_to(id object) {
    id *variable = malloc(sizeof(id));
    objc_initWeak(variable, object);
    return variable;
}

static void check_loads(id *variable, id expected) {
    id loaded = objc_loadWeakRetained(variable);
    CHECK_EQ(loaded, expected);
    [loaded release];
}

int main(void) {
    // The load finds the variable's new place, so the old one is not written to.
    id object = [Tracked new];
    id *variable = moved(weak_to(object));
    check_loads(variable, object);
    [object release];
    CHECK_EQ(*variable, nil);
    free(variable);

    // Nor is it once the variable has been destroyed.
    object = [Tracked new];
    variable = moved(weak_to(object));
    objc_destroyWeak(variable);
    free(variable);
    [object release];

    // This one is not seen again until its object has died.
    object = [Tracked new];
    id before, after;
    objc_initWeak(&before, object);
    after = before;
    [object release];
    check_loads(&after, nil);
    CHECK_EQ(after, nil);

    // A variable that a static initializer set was never registered either.
    id cls = [Tracked class];
    CHECK_EQ(objc_loadWeakRetained(&cls), [Tracked class]);
}
