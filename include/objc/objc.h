/* The basic types: id, Class, SEL, IMP and BOOL. */

#ifndef OBJC_OBJC_H
#define OBJC_OBJC_H

#include "types.h"

/* Only GCC's header of this name stops at the types. */
#ifndef OBJC_ABI_GCC
#include "runtime.h"
#endif

#endif
