/* Values attached to an object under a key, and released when it dies. */

#ifndef OBJC_ASSOCIATIONS_H
#define OBJC_ASSOCIATIONS_H

#include "types.h"

/* How an object holds an associated value. */
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

#include "api/associations.h"

#endif
