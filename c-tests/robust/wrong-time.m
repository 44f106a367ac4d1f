// An edit or disposal at the wrong time is refused or fatal, and never leaves a broken class.

#include "TestRoot.h"
#include "outcome.h"
#include "sending.h"

@protocol Finished
@end

static void check_usable(Class cls) {
    CHECK_EQ(objc_getClass(class_getName(cls)), cls);
    id object = [cls new];
    CHECK([object isKindOfClass:[TestRoot class]]);
    CHECK(![object respondsToSelector:@selector(missing)]);
    [object release];
}

static void add_variables_too_late(void) {
    Class cls = new_subclass([TestRoot class], "Registered");
    size_t size = class_getInstanceSize(cls);
    CHECK(!class_addIvar(cls, "late", 8, 3, "q"));
    CHECK(!class_addIvar([TestRoot class], "late", 8, 3, "q"));
    CHECK_EQ(class_getInstanceSize(cls), size);

    Class unfinished = objc_allocateClassPair([TestRoot class], "Unfinished", 0);
    CHECK(!class_addIvar(object_getClass(unfinished), "onMetaclass", 8, 3, "q"));
    CHECK(!class_addIvar(unfinished, "huge", SIZE_MAX, 3, "q"));
    CHECK(!class_addIvar(unfinished, "misaligned", 8, 200, "q"));
    objc_disposeClassPair(unfinished);
}

static void register_twice(void) {
    Class cls = new_subclass([TestRoot class], "Twice");
    objc_registerClassPair(cls);
    objc_registerClassPair([TestRoot class]);
    check_usable(cls);
}

static void dispose_of_compiled_class(void) {
    objc_disposeClassPair([TestRoot class]);
    check_usable([TestRoot class]);
}

static void dispose_of_metaclass(void) {
    Class cls = new_subclass([TestRoot class], "Meta");
    objc_disposeClassPair(object_getClass(cls));
    check_usable(cls);
}

static void dispose_of_superclass(void) {
    Class parent = new_subclass([TestRoot class], "Parent");
    Class child = new_subclass(parent, "Child");
    objc_disposeClassPair(parent);
    check_usable(child);
}

// The parent's size may still change, so a subclass cannot be laid out yet.
static void subclass_unfinished_class(void) {
    Class parent = objc_allocateClassPair([TestRoot class], "Parent", 0);
    Class child = objc_allocateClassPair(parent, "Child", 0);
    class_addIvar(parent, "late", 64, 3, "[8q]");
    objc_registerClassPair(parent);
    if (child) {
        objc_registerClassPair(child);
        CHECK(class_getInstanceSize(child) >= class_getInstanceSize(parent));
    }
}

static void edit_registered_protocol(void) {
    Protocol *protocol = @protocol(Finished);
    protocol_addMethodDescription(protocol, @selector(late), "v@:", YES, YES);
    CHECK(!protocol_getMethodDescription(protocol, @selector(late), YES, YES).name);
}

int main(void) {
    add_variables_too_late();
    CHECK_FINISHES_OR_REFUSES(register_twice);
    CHECK_FINISHES_OR_REFUSES(dispose_of_compiled_class);
    CHECK_FINISHES_OR_REFUSES(dispose_of_metaclass);
    CHECK_FINISHES_OR_REFUSES(dispose_of_superclass);
    CHECK_FINISHES_OR_REFUSES(subclass_unfinished_class);
    CHECK_FINISHES_OR_REFUSES(edit_registered_protocol);
}
