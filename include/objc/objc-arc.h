/* Reference counts, autorelease pools and weak references, for code that ARC does not manage. */

#ifndef OBJC_ARC_H
#define OBJC_ARC_H

#include "types.h"

OBJC_BEGIN_DECLS

/* Autoreleases a result, unless the caller passes it straight to one of the last two here. */
id objc_autoreleaseReturnValue(id object);
id objc_retainAutoreleaseReturnValue(id object);

/* Retains what a call has just returned, or takes over its reference without the pool. */
id objc_retainAutoreleasedReturnValue(id object);

/* Like the last, for a result that the caller does not keep. */
id objc_unsafeClaimAutoreleasedReturnValue(id object);

OBJC_END_DECLS

#include "api/arc.h"
#include "api/root.h"
#include "api/weak.h"

#endif
