// Apart from its callers, so that the optimiser cannot cancel the handshake out.

#include "handshake.h"

id return_new_object(void) {
    return new_object();
}
