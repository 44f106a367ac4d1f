/* The class of protocols. Look into one with the protocol_ functions. */

#ifndef OBJC_PROTOCOL_H
#define OBJC_PROTOCOL_H

#ifdef __NEXT_RUNTIME__
#include "NSObject.h"
#else
#include "Object.h"
#endif

#ifdef OBJC_ABI_APPLE

@interface Protocol : NSObject
@end

#elif defined(__OBJC__)

@interface Protocol : Object
@end

#endif

#endif
