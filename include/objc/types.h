/* The types that every other header builds on. */

#ifndef OBJC_TYPES_H
#define OBJC_TYPES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "keep-sections.h"
#include "macros.h"

/*
 * A Foundation tells the GNU runtimes apart by __GNU_LIBOBJC__ and __GNUSTEP_RUNTIME__, so each ABI
 * gets the macro of the runtime that it was made for. Plain C has no ABI, and gets both.
 */
#if !defined(__OBJC__)
#define OBJC_ABI_NONE 1
#elif defined(__NEXT_RUNTIME__)
#define OBJC_ABI_APPLE 1
#elif defined(__OBJC_GNUSTEP_RUNTIME_ABI__)
#define OBJC_ABI_GNUSTEP 1
#else
#define OBJC_ABI_GCC 1
#endif

#if (defined(OBJC_ABI_GCC) || defined(OBJC_ABI_NONE)) && !defined(__GNU_LIBOBJC__)
#define __GNU_LIBOBJC__ 20110608
#endif
#if (defined(OBJC_ABI_GNUSTEP) || defined(OBJC_ABI_NONE)) && !defined(__GNUSTEP_RUNTIME__)
#define __GNUSTEP_RUNTIME__ 1
#endif

/* Apple's headers bring these in, and code that was written for them relies on it. */
#if !defined(OBJC_ABI_GCC) && !defined(OBJC_NO_MAC_NAMES)
#include <stdarg.h>
#include <stdlib.h>
#endif

/* ---- Objects, classes and selectors */

OBJC_BEGIN_DECLS

typedef struct objc_class *Class;

/* The first word may hold more than the class: read it with object_getClass. */
typedef struct objc_object {
#ifdef OBJC_ABI_GCC
    Class class_pointer;
#else
    Class isa;
#endif
} *id;

/* In the GNU ABIs one name has many selectors: compare them with sel_isEqual. */
#if defined(__OBJC__) && !defined(__clang__)
typedef const struct objc_selector *SEL;
#else
typedef struct objc_selector *SEL;
#endif

/* A method's function. Cast it to its true type before calling it. */
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

#ifdef OBJC_ABI_APPLE
typedef signed char BOOL;
#else
typedef unsigned char BOOL;
#endif
#define OBJC_BOOL_DEFINED
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;

/* The runtime has no zones, and ignores one that it is given. */
typedef struct _malloc_zone_t *objc_zone_t;

/* A pointer to an object, which ARC does not manage. */
typedef const void *objc_objectptr_t;

OBJC_END_DECLS

/* The keywords let clang box @YES and @NO. */
#ifndef YES
#if OBJC_HAS_FEATURE(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif
#endif

#if defined(OBJC_ABI_GCC)
#define OBJC_NULL(type) ((type)0)
#elif defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_NULL(type) nullptr
#else
#define OBJC_NULL(type) NULL
#endif

#ifndef nil
#define nil OBJC_NULL(id)
#endif
#ifndef Nil
#define Nil OBJC_NULL(Class)
#endif

/* Only libobjc-foundation's flags put this file on the include path. */
#if __has_include(<libobjc-mac/prelude.h>) && !defined(OBJC_NO_MAC_NAMES)
#include <libobjc-mac/prelude.h>
#endif

#endif
