// Under Apple's ABI an exception owns its object until the last handler has finished.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/errors.h"

int main(void) {
    id error = [Error newLabelled:"died"];
    @try {
        @try {
            throw_object(error);
        } @finally {
            [error release];
        }
    } @catch (Error *caught) {
        [caught checkAlive];
        note("caught");
    }
    CHECK_NOTES("caught died");
}
