// Measures what a program makes while it runs: growth-ABI WORKLOAD COUNT.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "root.h"
#include "usage.h"

@interface Pair : Item
- (long)two;
@end

@implementation Pair
- (long)one {
    return 1;
}

- (long)two {
    return 2;
}
@end

// Adds a method that returns 2.
static void add_method(Class cls, SEL selector) {
    static Method model;
    if (!model) {
        model = class_getInstanceMethod([Pair class], @selector(two));
    }
    IMP body = method_getImplementation(model);
    CHECK(class_addMethod(cls, selector, body, method_getTypeEncoding(model)));
}

static void message_instance(Class cls, SEL selector, long expected) {
    id instance = class_createInstance(cls, 0);
    CHECK(send_selector(instance, selector) == expected);
    object_dispose(instance);
}

static void classes_with_methods(long count) {
    enum { METHODS = 20 };
    Name *names = make_names("Made", count), *method_names = make_names("method", METHODS);
    SEL selectors[METHODS];
    for (int j = 0; j < METHODS; j++) {
        selectors[j] = sel_registerName(method_names[j].text);
    }
    Class superclass = [Item class];
    usage_begin();
    for (long i = 0; i < count; i++) {
        Class cls = objc_allocateClassPair(superclass, names[i].text, 0);
        for (int j = 0; j < METHODS; j++) {
            add_method(cls, selectors[j]);
        }
        objc_registerClassPair(cls);
    }
    usage_end();
    for (long i = 0; i < count; i += 499) {
        message_instance((Class)objc_getClass(names[i].text), selectors[i % METHODS], 2);
    }
}

static void messaged_classes(long count) {
    Name *names = make_names("Made", count);
    Class superclass = [Item class];
    usage_begin();
    for (long i = 0; i < count; i++) {
        release_last([make_subclass(superclass, names[i].text) new]);
    }
    usage_end();
}

// All in one class, and each sent as soon as it is added.
static void selectors(long count) {
    Name *names = make_names("selector", count);
    Class cls = make_subclass([Item class], "Grown");
    id instance = [cls new];
    usage_begin();
    for (long i = 0; i < count; i++) {
        SEL selector = sel_registerName(names[i].text);
        add_method(cls, selector);
        CHECK(send_selector(instance, selector) == 2);
    }
    usage_end();
}

// GCC's runtime lacks these, so they are bound only when the program runs on ours.
#ifdef ABI_GCC
typedef struct {
    const char *name, *value;
} objc_property_attribute_t;
__attribute__((weak)) Protocol *objc_allocateProtocol(const char *name);
__attribute__((weak)) void objc_registerProtocol(Protocol *protocol);
__attribute__((weak)) BOOL class_addProperty(Class, const char *, objc_property_attribute_t *, unsigned);
#else
#define sel_registerTypedName sel_registerTypedName_np
#endif

static void protocols(long count) {
    Name *names = make_names("Adopted", count);
    Class cls = make_subclass([Item class], "Adopter");
    usage_begin();
    for (long i = 0; i < count; i++) {
        Protocol *protocol = objc_allocateProtocol(names[i].text);
        objc_registerProtocol(protocol);
        CHECK(class_addProtocol(cls, protocol) && class_conformsToProtocol(cls, protocol));
    }
    usage_end();
}

static void type_strings(long count) {
    // The first question about typed selectors indexes the whole program's.
    sel_registerTypedName("varied:", "v@:i");
    usage_begin();
    for (long i = 0; i < count; i++) {
        char types[32];
        snprintf(types, sizeof types, "v@:[%ldc]", 1000000 + i);
        SEL selector = sel_registerTypedName("varied:", types);
        CHECK(selector && sel_registerTypedName("varied:", types) == selector);
    }
    usage_end();
}

static void ivars(long count) {
    Name *names = make_names("ivar", count);
    Class cls = objc_allocateClassPair([Item class], "Wide", 0);
    usage_begin();
    for (long i = 0; i < count; i++) {
        CHECK(class_addIvar(cls, names[i].text, 1, 0, "c"));
    }
    objc_registerClassPair(cls);
    for (long i = 0; i < count; i++) {
        CHECK(class_getInstanceVariable(cls, names[i].text));
    }
    usage_end();
}

static void properties(long count) {
    Name *names = make_names("property", count);
    Class cls = make_subclass([Item class], "Declared");
    objc_property_attribute_t type = {"T", "i"};
    usage_begin();
    for (long i = 0; i < count; i++) {
        CHECK(class_addProperty(cls, names[i].text, &type, 1));
        CHECK(class_getProperty(cls, names[i].text));
    }
    usage_end();
}

// Each subclass has a method, and so a cache, of its own.
static void ask_then_add(long count) {
    Name *names = make_names("Made", count);
    id *instances = calloc((size_t)count, sizeof *instances);
    CHECK(instances);
    usage_begin();
    for (long i = 0; i < count; i++) {
        Class cls = make_subclass([Root class], names[i].text);
        add_method(cls, @selector(two));
        instances[i] = [cls new];
    }
    for (long i = 0; i < count; i++) {
        SEL selector = sel_registerName(names[i].text);
        CHECK(!class_respondsToSelector(object_getClass(instances[i]), selector));
        add_method([Root class], selector);
        CHECK(send_selector(instances[i], selector) == 2);
    }
    usage_end();
}

static void chain(long count) {
    Name *names = make_names("Made", count);
    Class cls = [Item class];
    usage_begin();
    for (long i = 0; i < count; i++) {
        cls = make_subclass(cls, names[i].text);
        release_last([cls new]);
    }
    usage_end();
}

// No class finds an answer in the cache of its superclass, as that is messaged later.
static void chain_upward(long count) {
    Name *names = make_names("Made", count);
    Class cls = [Item class];
    usage_begin();
    for (long i = 0; i < count; i++) {
        cls = make_subclass(cls, names[i].text);
        add_method(cls, @selector(two));
        add_method(object_getClass(cls), @selector(two));
    }
    for (; cls != [Item class]; cls = class_getSuperclass(cls)) {
        release_last([cls new]);
        CHECK(class_getInstanceMethod(cls, @selector(one)));
    }
    usage_end();
}

#ifndef ABI_GCC
// Spreads `count` associations, each with a key of its own, over `owner_count` objects.
static void associate(long count, long owner_count) {
    id *owners = calloc((size_t)owner_count, sizeof *owners);
    long *keys = calloc((size_t)count, sizeof *keys);
    CHECK(owners && keys);
    for (long i = 0; i < owner_count; i++) {
        owners[i] = [Item new];
    }
    id value = [Item new];
    usage_begin();
    for (long i = 0; i < count; i++) {
        objc_setAssociatedObject(owners[i % owner_count], &keys[i], value,
                                 OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    usage_end();
    for (long i = 0; i < count; i += 499) {
        CHECK(objc_getAssociatedObject(owners[i % owner_count], &keys[i]) == value);
    }
}

static void associations(long count) {
    associate(count, count);
}

static void associations_on_one(long count) {
    associate(count, 1);
}
#endif

// Measures `count` steps after a few that let tables and free lists reach their working size.
static void churn(void (*step)(long), long count) {
    enum { WARM_UP = 10000 };
    for (long i = 0; i < WARM_UP + count; i++) {
        if (i == WARM_UP) {
            usage_begin();
        }
        step(i);
    }
    usage_end();
}

static void swizzle(long step) {
    static Method first, second;
    static id instance;
    if (step == 0) {
        first = class_getInstanceMethod([Pair class], @selector(one));
        second = class_getInstanceMethod([Pair class], @selector(two));
        instance = [make_subclass([Pair class], "Subclass") new];
    }
    method_exchangeImplementations(first, second);
    CHECK([instance one] == (step % 2 == 0 ? 2 : 1));
}

// Every class has a new name, so a runtime that keeps names is caught.
static void make_and_dispose(long step) {
    char name[32];
    snprintf(name, sizeof name, "Passing%ld", step);
    Class cls = objc_allocateClassPair([Item class], name, 0);
    add_method(cls, @selector(two));
    objc_registerClassPair(cls);
    message_instance(cls, @selector(two), 2);
    objc_disposeClassPair(cls);
}

// Overlapping lives and mixed sizes keep malloc from handing out one address every time.
static void lock_short_lived(long step) {
    enum { ALIVE = 1021 };
    static id ring[ALIVE];
    id *slot = &ring[step % ALIVE];
    if (*slot) {
        release_last(*slot);
    }
    *slot = class_createInstance([Item class], (size_t)(step % 8) * 16);
    @synchronized(*slot) {
        CHECK([*slot one] == 1);
    }
}

static const struct {
    const char *name;
    void (*grow)(long count);
    void (*step)(long index);
} workloads[] = {
    {.name = "made-classes", .grow = classes_with_methods},
    {.name = "messaged-classes", .grow = messaged_classes},
    {.name = "selectors", .grow = selectors},
    {.name = "protocols", .grow = protocols},
    {.name = "type-strings", .grow = type_strings},
    {.name = "ivars", .grow = ivars},
    {.name = "properties", .grow = properties},
    {.name = "asked-then-added", .grow = ask_then_add},
    {.name = "chain", .grow = chain},
    {.name = "chain-upward", .grow = chain_upward},
#ifndef ABI_GCC
    {.name = "associations", .grow = associations},
    {.name = "associations-on-one", .grow = associations_on_one},
#endif
    {.name = "flat-swizzle", .step = swizzle},
    {.name = "flat-classes", .step = make_and_dispose},
    {.name = "flat-synchronized", .step = lock_short_lived},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0) {
            continue;
        }
        become_multithreaded();
        if (workloads[i].grow) {
            workloads[i].grow(parse_count(argv[2]));
        } else {
            churn(workloads[i].step, parse_count(argv[2]));
        }
        return 0;
    }
    fprintf(stderr, "usage: %s WORKLOAD COUNT\n", argv[0]);
    return 2;
}
