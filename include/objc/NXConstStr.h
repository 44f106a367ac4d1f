/* The class of @"" literals in GCC's ABI, unless -fconstant-string-class names another. */

#ifndef OBJC_NXCONSTSTR_H
#define OBJC_NXCONSTSTR_H

#include "Object.h"

#ifdef __OBJC__

@interface NXConstantString : Object {
    char *c_string;
    unsigned int len;
}
- (const char *)cString;
/* In bytes. */
- (unsigned int)length;
@end

#endif

#endif
