// Many subclasses use what their superclass has cached, without copies of it. Every edit still
// shows at once, in just the classes that it concerns, and each class is still initialized.

#include <malloc.h>
#include <objc/message.h>

#include "TestRoot.h"

enum { CLASSES = 600, SELECTORS = 64 };
static const char TYPES[] = "l@:";

static SEL selectors[SELECTORS], own, late;
static int initializations;

static long one(UNUSED id self, UNUSED SEL selector) { return 1; }
static long two(UNUSED id self, UNUSED SEL selector) { return 2; }
static long three(UNUSED id self, UNUSED SEL selector) { return 3; }
static void initialize(UNUSED Class self, UNUSED SEL selector) { initializations++; }

// Goes through both of the assembly's entries and Rust's probe, which must agree.
static long send(id object, SEL selector) {
    long result = CAST(long (*)(id, SEL), objc_msgSend)(object, selector);
    IMP imp = objc_msg_lookup(object, selector);
    CHECK_EQ(CAST(long (*)(id, SEL), imp)(object, selector), result);
    CHECK_EQ(class_getMethodImplementation(object_getClass(object), selector), imp);
    Method method = class_getInstanceMethod(object_getClass(object), selector);
    CHECK_EQ(method_getImplementation(method), imp);
    return result;
}

static Class subclass(Class superclass) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "Made%d", count++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

static Class base_class(IMP imp) {
    Class base = subclass([TestRoot class]);
    for (int i = 0; i < SELECTORS; i++) {
        class_addMethod(base, selectors[i], imp, TYPES);
    }
    class_addMethod(object_getClass(base), sel_registerName("initialize"), AS_IMP(initialize), "v@:");
    return base;
}

static void check_all(id object, long expected) {
    for (int i = 0; i < SELECTORS; i++) {
        CHECK_EQ(CAST(long (*)(id, SEL), objc_msgSend)(object, selectors[i]), expected);
        CHECK_EQ(objc_msg_lookup(object, selectors[i]), expected == 1 ? AS_IMP(one) : AS_IMP(two));
    }
}

// A class that has a method of its own falls back to its superclass's cache. Any other borrows it.
static void check_family(BOOL has_own_method) {
    static id families[2][CLASSES];
    id *objects = families[has_own_method];
    Class base = base_class(AS_IMP(one));
    for (int i = 0; i < CLASSES; i++) {
        Class cls = subclass(base);
        if (has_own_method) {
            class_addMethod(cls, own, AS_IMP(two), TYPES);
        }
        objects[i] = class_createInstance(cls, 0);
    }

    initializations = 0;
    size_t before = mallinfo2().uordblks;
    for (int i = 0; i < CLASSES; i++) {
        check_all(objects[i], 1);
    }
    size_t each = (mallinfo2().uordblks - before) / CLASSES;
    size_t copy = SELECTORS * 2 * sizeof(void *);
    CHECK(each < (has_own_method ? copy * 3 / 4 : copy / 16));
    CHECK_EQ(initializations, CLASSES + 1);

    id first = objects[0], last = objects[CLASSES - 1];
    id below = class_createInstance(subclass(object_getClass(last)), 0);
    SEL selector = selectors[SELECTORS - 1];
    CHECK_EQ(send(below, selector), 1);

    // A change in the superclass reaches them all, also once there have been so many changes that
    // the runtime finds the caches through an index.
    for (int round = 0; round < 40; round++) {
        long result = round % 2 ? 2 : 3;
        class_replaceMethod(base, selector, result == 2 ? AS_IMP(two) : AS_IMP(three), TYPES);
        CHECK_EQ(send(first, selector), result);
        CHECK_EQ(send(last, selector), result);
        CHECK_EQ(send(below, selector), result);
    }

    // An override reaches one class and its subclass.
    class_addMethod(object_getClass(last), selector, AS_IMP(three), TYPES);
    CHECK(send(first, selector) == 2 && send(last, selector) == 3 && send(below, selector) == 3);

    // A method that was known to be missing appears.
    CHECK(!class_respondsToSelector(object_getClass(first), late));
    class_addMethod(base, late, AS_IMP(three), TYPES);
    CHECK(send(first, late) == 3 && send(below, late) == 3);

#if !ABI_GCC
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    class_setSuperclass(object_getClass(first), base_class(AS_IMP(two)));
    check_all(first, 2);
    CHECK_EQ(send(objects[1], selectors[0]), 1);
#endif
    object_dispose(below);
}

static Class resolving_class;

static BOOL resolve(Class self, UNUSED SEL command, SEL selector) {
    return self == resolving_class && class_addMethod(self, selector, AS_IMP(three), TYPES);
}

// What one class's resolver has declined, its sibling's may still supply.
static void check_resolvers(void) {
    Class base = subclass([TestRoot class]), declining = subclass(base);
    resolving_class = subclass(base);
    id objects[] = {[declining new], [resolving_class new]};
    CHECK(class_getInstanceMethod(declining, late) == NULL);

    SEL resolver = sel_registerName("resolveInstanceMethod:");
    class_addMethod(object_getClass(base), resolver, AS_IMP(resolve), "c@::");
    CHECK(class_getInstanceMethod(declining, late) == NULL);
    CHECK(class_getInstanceMethod(base, late) == NULL);
    CHECK_EQ(send(objects[1], late), 3);
    [objects[0] release];
    [objects[1] release];
}

// Each level of a deep chain sees a change at any level above it.
static void check_chain(void) {
    enum { DEPTH = 100 };
    static id objects[DEPTH];
    Class cls = base_class(AS_IMP(one));
    for (int i = 0; i < DEPTH; i++) {
        cls = subclass(cls);
        if (i % 3 == 0) {
            class_addMethod(cls, own, AS_IMP(two), TYPES);
        }
        objects[i] = class_createInstance(cls, 0);
    }
    CHECK_EQ(send(objects[DEPTH - 1], selectors[0]), 1);
    for (int changed = 10; changed < DEPTH; changed += 22) {
        IMP imp = changed % 4 ? AS_IMP(two) : AS_IMP(three);
        class_addMethod(object_getClass(objects[changed]), selectors[0], imp, TYPES);
        for (int i = DEPTH - 1; i >= changed; i--) {
            CHECK_EQ(send(objects[i], selectors[0]), changed % 4 ? 2 : 3);
        }
        CHECK_EQ(send(objects[9], selectors[0]), 1);
    }
}

int main(void) {
    for (int i = 0; i < SELECTORS; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
    }
    own = sel_registerName("own");
    late = sel_registerName("late");
    check_family(NO);
    check_family(YES);
    check_resolvers();
    check_chain();
    return 0;
}
