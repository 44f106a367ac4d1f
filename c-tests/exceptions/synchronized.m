// An exception that leaves @synchronized unlocks the object.

#include <objc/objc-sync.h>

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void *lock_briefly(void *object) {
    @synchronized((id)object) {
        note("locked-elsewhere");
    }
    return NULL;
}

int main(void) {
    id error = [Error new];
    @try {
        @synchronized(error) {
            @synchronized(error) {
                throw_object(error);
            }
        }
    } @catch (Error *caught) {
        CHECK(objc_sync_exit(error) != OBJC_SYNC_SUCCESS);
        join_thread(start_thread(lock_briefly, error));
    }
    CHECK_NOTES("locked-elsewhere");
    [error release];
}
