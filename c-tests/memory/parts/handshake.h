// The ARC side of the return handshake.

#include <objc/objc.h>

// Supplied by the test, which has no ARC.
id new_object(void) __attribute__((ns_returns_retained));
id return_unchanged(id object);

// Returns a new object at +0, offering it to the caller.
id return_new_object(void);

void claim_and_drop(void);
void ignore_result(void);

// Claims the result of return_unchanged, and then releases it.
void claim_unchanged(__unsafe_unretained id object);
