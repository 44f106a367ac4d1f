/* The types and macros that every other header builds on. */

#ifndef OBJC_TYPES_H
#define OBJC_TYPES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/*
 * Foundations choose their code by these macros, so each ABI shows the one of the runtime that it
 * was made for. Plain C has no ABI and may use the functions of both.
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

/* ---- Compiler differences */

#ifdef __cplusplus
#define OBJC_BEGIN_DECLS extern "C" {
#define OBJC_END_DECLS }
#else
#define OBJC_BEGIN_DECLS
#define OBJC_END_DECLS
#endif

#ifdef __has_feature
#define OBJC_HAS_FEATURE(name) __has_feature(name)
#else
#define OBJC_HAS_FEATURE(name) 0
#endif

#if OBJC_HAS_FEATURE(objc_arc)
#define OBJC_UNRETAINED __unsafe_unretained
#else
#define OBJC_UNRETAINED
#endif

/* Code written for libobjc2 uses this qualifier in C too, where no compiler knows it. */
#if !(defined(__clang__) && defined(__OBJC__)) && !defined(__unsafe_unretained)
#define __unsafe_unretained
#endif

#if defined(__clang__) && defined(__OBJC__)
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

#if defined(__OBJC__) && (defined(__clang__) || __GNUC__ >= 11)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_ROOT_CLASS
#endif

#define OBJC_NORETURN __attribute__((__noreturn__))

/* The other runtimes' words for a public declaration, which programs have borrowed. */
#ifndef OBJC_PUBLIC
#define OBJC_PUBLIC
#endif
#ifndef objc_EXPORT
#define objc_EXPORT extern
#endif
#ifndef OBJC_EXPORT
#ifdef __cplusplus
#define OBJC_EXPORT extern "C"
#else
#define OBJC_EXPORT extern
#endif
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
typedef id (*IMP)(id, SEL, ...);

#ifdef OBJC_ABI_APPLE
typedef signed char BOOL;
#else
typedef unsigned char BOOL;
#endif

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;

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

#endif
