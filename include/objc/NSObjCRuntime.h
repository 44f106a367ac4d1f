/* The integer types of NSObject's methods. A Foundation that comes first has defined them. */

#ifndef OBJC_NSOBJCRUNTIME_H
#define OBJC_NSOBJCRUNTIME_H

#include "objc.h"

#ifndef NSINTEGER_DEFINED
#define NSINTEGER_DEFINED 1
typedef intptr_t NSInteger;
typedef uintptr_t NSUInteger;
#define NSIntegerMax INTPTR_MAX
#define NSIntegerMin INTPTR_MIN
#define NSUIntegerMax UINTPTR_MAX
#endif

#ifndef NS_DESIGNATED_INITIALIZER
#if __has_attribute(objc_designated_initializer)
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#else
#define NS_DESIGNATED_INITIALIZER
#endif
#endif

#endif
