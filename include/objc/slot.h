/* GNUstep's lookups, which return a record of the method that the caller may keep. */

#ifndef OBJC_SLOT_H
#define OBJC_SLOT_H

#include "types.h"

OBJC_BEGIN_DECLS

/* The result of the older lookups. Compiled code reads `method` itself. */
struct objc_slot {
    Class owner;
    Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

/* The result of the newer lookups. One that was found in a class is also that class's Method. */
struct objc_slot2 {
    IMP method;
};

/* A kept objc_slot2 is good for as long as this equals the version that came with it. */
extern volatile uint64_t objc_method_cache_version;

struct objc_super;

OBJC_END_DECLS

#include "api/slots.h"

#endif
