/*
 * Marks every method up to inner-pointers-end.h as returning a pointer into its receiver. clang
 * ignores the mark on a method whose result is no C pointer. NSObject's methods must stay unmarked.
 */

#import <Foundation/NSObject.h>

#if __has_feature(objc_arc)
#pragma clang attribute push(__attribute__((objc_returns_inner_pointer)), apply_to = objc_method)
#endif
