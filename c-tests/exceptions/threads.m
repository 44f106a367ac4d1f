// Threads that throw and rethrow at once each catch their own object.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

static void throw_repeatedly(UNUSED int index) {
    id own = [Error new];
    int catches = 0;
    for (int round = 0; round < scaled(1000); round++) {
        @try {
            @try {
                throw_object(own);
            } @catch (Error *caught) {
                @throw;
            }
        } @catch (id caught) {
            catches += caught == own;
        }
    }
    CHECK_EQ(catches, scaled(1000));
    [own release];
}

int main(void) {
    run_threads(4, throw_repeatedly);
    CHECK_EQ(live_objects(), 0);
}
