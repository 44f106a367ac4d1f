/* The macros with which Objective-C headers declare things and test for features. */

#ifndef OBJC_MACROS_H
#define OBJC_MACROS_H

/* ---- Versions and options */

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif

#define OBJC_NO_GC 1

/* Define this as 0 to make a call of an IMP or of objc_msgSend an error unless it has a cast. */
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 1
#endif

#ifndef NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
#define NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER 1
#endif

/* ---- clang's keywords, for the compilers and languages that lack them */

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#ifndef __has_extension
#define __has_extension(name) __has_feature(name)
#endif
#define OBJC_HAS_FEATURE(name) __has_feature(name)

#if !__has_feature(nullability)
#ifndef _Nullable
#define _Nullable
#endif
#ifndef _Nonnull
#define _Nonnull
#endif
#ifndef _Null_unspecified
#define _Null_unspecified
#endif
#endif

/* __weak is left out, because C programs for Linux use that name for weak symbols. */
#if __has_feature(objc_arc)
#define OBJC_UNRETAINED __unsafe_unretained
#else
#define OBJC_UNRETAINED
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif
#endif

/* ---- Linkage */

#ifdef __cplusplus
#define OBJC_BEGIN_DECLS extern "C" {
#define OBJC_END_DECLS }
#else
#define OBJC_BEGIN_DECLS
#define OBJC_END_DECLS
#endif

#ifndef OBJC_EXTERN
#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#endif
#ifndef OBJC_VISIBLE
#define OBJC_VISIBLE __attribute__((__visibility__("default")))
#endif
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#endif
#ifndef OBJC_IMPORT
#define OBJC_IMPORT extern
#endif
#ifndef OBJC_INLINE
#define OBJC_INLINE __inline
#endif

/* Programs have borrowed these two from the headers of libobjc2 and of GCC's runtime. */
#ifndef OBJC_PUBLIC
#define OBJC_PUBLIC
#endif
#ifndef objc_EXPORT
#define objc_EXPORT extern
#endif

/* ---- Attributes */

#define OBJC_NORETURN __attribute__((__noreturn__))
#define OBJC_COLD __attribute__((__cold__))

#if defined(__clang__) && defined(__OBJC__)
#define OBJC_RETURNS_RETAINED __attribute__((__ns_returns_retained__))
#else
#define OBJC_RETURNS_RETAINED
#endif

#if defined(__OBJC__) && (defined(__clang__) || __GNUC__ >= 11)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_ROOT_CLASS
#endif

#ifdef __clang__
#define OBJC_NOESCAPE __attribute__((__noescape__))
#define OBJC_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
#else
#define OBJC_NOESCAPE
#define OBJC_NOT_TAIL_CALLED
#endif

/* ---- Availability */

#ifndef OBJC_DEPRECATED
#define OBJC_DEPRECATED(message) __attribute__((__deprecated__(message)))
#endif

#ifndef OBJC_UNAVAILABLE
#if __has_attribute(__unavailable__)
#define OBJC_UNAVAILABLE(message) __attribute__((__unavailable__(message)))
#else
#define OBJC_UNAVAILABLE(message) OBJC_DEPRECATED(message)
#endif
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("ARC forbids this")
#else
#define OBJC_ARC_UNAVAILABLE
#endif

#define OBJC_ISA_AVAILABILITY OBJC_DEPRECATED("use object_getClass")

/* These speak of Apple's systems and of Swift, so they mean nothing here. */
#define OBJC_AVAILABLE(macos, ios, tvos, watchos, bridgeos)
#define OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE(version)
#define OBJC_OSX_DEPRECATED_OTHERS_UNAVAILABLE(introduced, deprecated, message)
#define OBJC_ARM64_UNAVAILABLE
#define OBJC_GC_UNAVAILABLE
#define OBJC_SWIFT_UNAVAILABLE(message)
#define OBJC_REFINED_FOR_SWIFT

/* ---- Enumerations of a given integer type, as in `typedef OBJC_ENUM(long, Name) { ... };` */

#if __has_feature(objc_fixed_enum)
#define OBJC_ENUM(type, name) enum name : type name; enum name : type
#elif defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_ENUM(type, name) type name; enum : type
#else
#define OBJC_ENUM(type, name) type name; enum
#endif

/* C++ would not let the result of `a | b` be stored in a variable of an enumeration's type. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_OPTIONS(type, name) type name; enum : type
#else
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif

#endif
