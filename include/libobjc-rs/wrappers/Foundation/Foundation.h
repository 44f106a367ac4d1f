/* The distribution's Foundation.h, and then what Mac source expects of it besides. */

#pragma GCC system_header

#include_next <Foundation/Foundation.h>

#ifndef OBJC_NO_MAC_NAMES
#include <libobjc-mac/additions.h>
#endif
