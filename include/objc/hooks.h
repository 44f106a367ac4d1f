/* Variables through which a Foundation takes part in lookup, exceptions and weak loads. */

#ifndef OBJC_HOOKS_H
#define OBJC_HOOKS_H

#include "runtime.h"

OBJC_BEGIN_DECLS

/* Supplies a class that was not found by name, or returns Nil. */
extern Class (*_objc_lookup_class)(const char *name);

/* Asked first when a method is missing. A result other than nil receives the message instead. */
extern id (*objc_proxy_lookup)(id receiver, SEL selector);

/* Like __objc_msg_forward2, and asked after it, but answers with a slot. */
extern struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

/* Given an exception that nothing catches. objc_setUncaughtExceptionHandler sets it too. */
extern void (*_objc_unexpected_exception)(id exception);

/*
 * Names the class whose +exceptionWithForeignException: wraps another language's exception for
 * @catch, given the unwinder's exception class. Nil leaves the exception as it is.
 */
extern Class (*_objc_class_for_boxing_foreign_exception)(int64_t exception_class);

/* Filters a weak load of an object that keeps its own count: nil if the object is dying. */
extern id (*_objc_weak_load)(id object);

OBJC_END_DECLS

#endif
