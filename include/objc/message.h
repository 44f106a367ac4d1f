/* Sending messages from C. */

#ifndef OBJC_MESSAGE_H
#define OBJC_MESSAGE_H

#include "types.h"

/* Tells code written for libobjc2 that objc_msgSend exists on this CPU. */
#if defined(__GNUSTEP_RUNTIME__) && !defined(__GNUSTEP_MSGSEND__)
#define __GNUSTEP_MSGSEND__ 1
#endif

OBJC_BEGIN_DECLS

/* The receiver of a send to super, and the class at which the search starts. */
#define OBJC_SUPER
struct objc_super {
#ifdef OBJC_ABI_GCC
    id self;
#else
    OBJC_UNRETAINED id receiver;
#endif
    Class super_class;
};

/*
 * The entries below jump to the method with the arguments as they found them. Cast an entry to
 * the method's type before calling it:
 *
 *     int sum = ((int (*)(id, SEL, int))objc_msgSend)(counter, add, 5);
 *
 * On x86-64 the result chooses the entry: _stret for a struct returned in memory, _fpret for long
 * double and _fp2ret for complex long double. On 32-bit ARM only _stret differs
 * from the plain entry, and on aarch64 none does.
 */

#if OBJC_OLD_DISPATCH_PROTOTYPES && defined(__arm__) && !defined(__clang__)
/* gcc heeds a variadic declaration even through a cast, and expects a struct of floats in memory. */
#define OBJC_ENTRY(result, name, ...) result name()
#elif OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_ENTRY(result, name, ...) result name(__VA_ARGS__, ...)
#else
#define OBJC_ENTRY(result, name, ...) void name(void)
#endif

/* clang has built-in declarations of the variadic forms. */
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

/* Sends a message. A send to nil returns zero, but leaves a struct in memory as it was. */
OBJC_ENTRY(id, objc_msgSend, id receiver, SEL selector);
OBJC_ENTRY(void, objc_msgSend_stret, id receiver, SEL selector);
OBJC_ENTRY(long double, objc_msgSend_fpret, id receiver, SEL selector);
OBJC_ENTRY(_Complex long double, objc_msgSend_fp2ret, id receiver, SEL selector);

/* Sends a message, searching from target->super_class. */
OBJC_ENTRY(id, objc_msgSendSuper, struct objc_super *target, SEL selector);
OBJC_ENTRY(void, objc_msgSendSuper_stret, struct objc_super *target, SEL selector);

/* Sends a message, searching from the superclass of target->super_class. */
OBJC_ENTRY(id, objc_msgSendSuper2, struct objc_super *target, SEL selector);
OBJC_ENTRY(void, objc_msgSendSuper2_stret, struct objc_super *target, SEL selector);

/* Calls a method's implementation with the method's selector, without a search. */
OBJC_ENTRY(id, method_invoke, id receiver, Method method);
OBJC_ENTRY(void, method_invoke_stret, id receiver, Method method);

/* Forwards a message without a search. Install it as a method to force forwarding. */
OBJC_ENTRY(id, _objc_msgForward, id receiver, SEL selector);
OBJC_ENTRY(void, _objc_msgForward_stret, id receiver, SEL selector);

#ifdef __clang__
#pragma clang diagnostic pop
#endif

#undef OBJC_ENTRY

/* Returns the function to call for a message. For nil, that function returns zero. */
IMP objc_msg_lookup(id receiver, SEL selector);

/* Returns the function to call for a message, searching from target->super_class. */
IMP objc_msg_lookup_super(struct objc_super *target, SEL selector);

/*
 * Asked in this order for a function to stand for a missing method; null passes the question on.
 * The answer is never cached. The receiver is nil where the lookup has none.
 */
extern IMP (*__objc_msg_forward2)(id receiver, SEL selector);
extern IMP (*__objc_msg_forward)(SEL selector);

OBJC_END_DECLS

#include "api/lookup.h"

/* GCC's header of this name stops here. Apple's brings in the rest. */
#ifndef OBJC_ABI_GCC
#include "runtime.h"
#endif

#endif
