// Stock method implementations, and sends by selector, for tests that build or edit classes.

#ifndef SENDING_H
#define SENDING_H

#include <objc/runtime.h>

#include "check.h"

// The type encoding of the three methods below.
#define INT_METHOD IF_64_BITS("i16@0:8", "i8@0:4")

static inline int returns_1(UNUSED id self, UNUSED SEL selector) {
    return 1;
}

static inline int returns_2(UNUSED id self, UNUSED SEL selector) {
    return 2;
}

static inline int returns_3(UNUSED id self, UNUSED SEL selector) {
    return 3;
}

// Calls an implementation that takes no arguments and returns an int.
static inline int call_int(IMP imp, id receiver, SEL selector) {
    return CAST(int (*)(id, SEL), imp)(receiver, selector);
}

// Sends such a message through the entry point that this ABI's compiler would use.
static inline int send_int(id receiver, SEL selector) {
#if ABI_GCC
    return call_int(objc_msg_lookup(receiver, selector), receiver, selector);
#else
    return call_int(AS_IMP(objc_msgSend), receiver, selector);
#endif
}

static inline Class metaclass_of(Class cls) {
    return object_getClass((id)cls);
}

// A registered class with nothing of its own.
static inline Class new_subclass(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(cls);
    objc_registerClassPair(cls);
    return cls;
}

// The form of an entry point for a struct returned in memory. aarch64 needs no separate one.
#ifndef __aarch64__
#define STRET(entry) entry##_stret
#else
#define STRET(entry) entry
#endif

#endif
