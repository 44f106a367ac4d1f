/* The recursive lock that @synchronized takes on an object. */

#ifndef OBJC_SYNC_H
#define OBJC_SYNC_H

#include "objc.h"

/* Only the first two are ever returned. */
enum {
    OBJC_SYNC_SUCCESS = 0,
    OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1,
    OBJC_SYNC_TIMED_OUT = -2,
    OBJC_SYNC_NOT_INITIALIZED = -3
};

#include "api/sync.h"

#endif
