/*
 * What a Mac's system headers and Foundation bring in unasked. objc/types.h includes this file, so
 * any source that imports Foundation gets it.
 *
 * This folder comes last on the include path, which makes it a system folder: a macro here may
 * repeat one of Foundation's without a warning, and a real header of the same name is preferred.
 */

#ifndef OBJC_MAC_PRELUDE_H
#define OBJC_MAC_PRELUDE_H

#include <Availability.h>
#include <AvailabilityMacros.h>
#include <TargetConditionals.h>

#include "attributes.h"
#include "foundation.h"
#include "libc.h"

#endif
