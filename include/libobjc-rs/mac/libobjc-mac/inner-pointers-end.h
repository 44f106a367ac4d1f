/* See inner-pointers-begin.h. */

#if __has_feature(objc_arc)
#pragma clang attribute pop
#endif
