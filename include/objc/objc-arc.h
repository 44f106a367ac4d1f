/* Reference counts, autorelease pools and weak references, for code that ARC does not manage. */

#ifndef OBJC_ARC_H
#define OBJC_ARC_H

#include "types.h"

#include "api/arc.h"
#include "api/root.h"
#include "api/weak.h"

#endif
