// The loop of the one-selector send. For the clang ABIs the build links it a second time with
// objc_msgSend renamed to bare_send, so the trampoline is called by the very same instructions.
#include "root.h"

long send_loop(Item *receiver, long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) {
        sum += [receiver one];
    }
    return sum;
}
