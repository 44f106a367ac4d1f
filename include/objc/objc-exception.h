/* Throwing exceptions, and the hooks around them. */

#ifndef OBJC_EXCEPTION_H
#define OBJC_EXCEPTION_H

#include "objc.h"

OBJC_BEGIN_DECLS

/* Given each object as it is thrown. Its result is thrown instead. */
typedef id (*objc_exception_preprocessor)(id exception);

/* Returns nonzero if a @catch of this class takes the exception. */
typedef int (*objc_exception_matcher)(Class catch_class, id exception);

/* Given an exception that nothing catches. The program aborts when it returns. */
typedef void (*objc_uncaught_exception_handler)(id exception);

/* Called with nil and its context as an exception reaches the frame that added it. */
typedef void (*objc_exception_handler)(id unused, void *context);

OBJC_END_DECLS

#include "api/exceptions.h"

#endif
