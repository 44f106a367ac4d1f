#include "handshake.h"

// External, so that the optimiser must keep the stores.
id claimed;

void claim_and_drop(void) {
    claimed = return_new_object();
    claimed = nil;
}

void ignore_result(void) {
    return_new_object();
    // Keeps the claim from being a tail call, which would have another return address.
    claimed = nil;
}

void claim_unchanged(__unsafe_unretained id object) {
    claimed = return_unchanged(object);
    claimed = nil;
}
