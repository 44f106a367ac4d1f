/* As on a Mac, ARC must keep an object alive for a C pointer that one of these methods returns. */

#pragma GCC system_header

#include <libobjc-mac/inner-pointers-begin.h>
#include_next <Foundation/NSData.h>
#include <libobjc-mac/inner-pointers-end.h>
