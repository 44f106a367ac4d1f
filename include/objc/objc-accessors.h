/* The functions behind synthesized property accessors. */

#ifndef OBJC_ACCESSORS_H
#define OBJC_ACCESSORS_H

#include "types.h"

/* Copy-constructs or assigns a C++ object. */
typedef void (*objc_cxx_copier)(void *to, const void *from);

#include "api/accessors.h"

#endif
