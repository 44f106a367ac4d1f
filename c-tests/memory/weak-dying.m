// A dying object loads as nil. Storing it is fatal under Apple's ABI and stores nil under the rest.

#include "TestRoot.h"
#include "Tracked.h"

static id earlier;
static id (*store)(id *reference, id object);

@interface Dying : Tracked
@end

@implementation Dying
- (void)dealloc {
    CHECK_EQ(objc_loadWeakRetained(&earlier), nil);
    id later = nil;
    CHECK_EQ(store(&later, self), nil);
    CHECK_EQ(later, nil);
    objc_destroyWeak(&later);
    [super dealloc];
}
@end

static void die_storing_with(id (*function)(id *, id)) {
    id object = [Dying new];
    objc_storeWeak(&earlier, object);
    store = function;
    [object release];
    CHECK_EQ(live_objects(), 0);
}

int main(void) {
    die_storing_with(objc_initWeakOrNil);
    die_storing_with(objc_storeWeakOrNil);
#if ABI_APPLE
    CHECK_ABORTS(FATAL "Dying", die_storing_with(objc_initWeak));
    CHECK_ABORTS(FATAL "Dying", die_storing_with(objc_storeWeak));
#else
    die_storing_with(objc_initWeak);
    die_storing_with(objc_storeWeak);
#endif
}
