// GNUstep's count functions work on the word before the object, and never send retain or release.
//
// abi: gnustep

#include "TestRoot.h"
#include "Tracked.h"

@interface Untouchable : Tracked
@end

@implementation Untouchable
- (id)retain {
    FAIL("-retain was sent");
}

- (oneway void)release {
    FAIL("-release was sent");
}
@end

static void counting(void) {
    id object = [Untouchable newLabelled:"died"];
    CHECK_EQ(object_getRetainCount_np(object), 1);
    CHECK_EQ(objc_retain_fast_np(object), object);
    CHECK_EQ(object_getRetainCount_np(object), 2);
    objc_release_fast_np(object);
    CHECK_NOTES("");
    objc_release_fast_np(object);
    CHECK_NOTES("died");
}

static void releasing_without_destroying(void) {
    id object = objc_retain_fast_np([Tracked newLabelled:"died"]);
    id weak;
    objc_initWeak(&weak, object);
    CHECK(!objc_release_fast_no_destroy_np(object));
    CHECK(objc_release_fast_no_destroy_np(object));
    CHECK_NOTES("");
    CHECK_EQ(objc_loadWeakRetained(&weak), nil);

    // NSProxy asks for this although the release has already done it.
    objc_delete_weak_refs(object);
    [object dealloc];
    CHECK_NOTES("died");
    objc_destroyWeak(&weak);
}

int main(void) {
    counting();
    releasing_without_destroying();
}
