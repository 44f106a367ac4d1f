/* The X Toolkit's Boolean is not the Mac's. From here on, the name means the toolkit's. */

#pragma GCC system_header

#ifndef Boolean
#define Boolean XtBoolean
#endif
#include_next <X11/Intrinsic.h>
