/* The functions behind synthesized property accessors. */

#ifndef OBJC_ACCESSORS_H
#define OBJC_ACCESSORS_H

#include "types.h"

#include "api/accessors.h"

#endif
