/* Apple's atomic operations, spin lock and atomic list from before C11. */

#ifndef OBJC_MAC_LIBKERN_OSATOMIC_H
#define OBJC_MAC_LIBKERN_OSATOMIC_H

#include "OSAtomicDeprecated.h"
#include "OSAtomicQueue.h"
#include "OSSpinLockDeprecated.h"

#endif
