// Questions to the runtime about selectors and classes.
#include <string.h>

#include "harness.h"
#include "root.h"

@interface QueriedObject : Item
- (void)present;
@end

@implementation QueriedObject
- (void)present {
}
@end

static long count_responses(SEL selector, long count) {
    Class cls = [QueriedObject class];
    long yes = 0;
    for (long i = 0; i < count; i++) {
        yes += class_respondsToSelector(cls, selector) ? 1 : 0;
    }
    return yes;
}

// Some runtimes answer from tables that only a first message to an instance builds.
static void message_an_instance(void) {
    release_last([QueriedObject new]);
}

static void responds_yes(long count) {
    CHECK(count_responses(@selector(present), count) == count);
}
CASE(yes, "responds-yes", .run = responds_yes, .prepare = message_an_instance)

static void responds_no(long count) {
    CHECK(count_responses(@selector(absent), count) == 0);
}
CASE(no, "responds-no", .run = responds_no, .prepare = message_an_instance)

// The names are writable arrays, so a runtime has to read them and cannot go by their address.

static void register_known_name(long count) {
    char name[] = "tableView:objectValueForColumn:atOneRow:";
    _Static_assert(sizeof name == 40 + 1, "the case is defined for a 40-byte name");
    SEL known = sel_registerName(name);
    CHECK(strcmp(sel_getName(known), name) == 0);
    for (long i = 0; i < count; i++) {
        CHECK(sel_registerName(name) == known);
    }
}
CASE(selector, "sel-register", .run = register_known_name)

static void get_class(long count) {
    char name[] = "QueriedObject";
    Class known = [QueriedObject class];
    for (long i = 0; i < count; i++) {
        CHECK((Class)objc_getClass(name) == known);
    }
}
CASE(by_name, "get-class", .run = get_class)

static Class made;

static void make_class(void) {
    made = make_subclass([Item class], "MadeAtRunTime");
}

static void get_made_class(long count) {
    char name[] = "MadeAtRunTime";
    Class known = made;
    for (long i = 0; i < count; i++) {
        CHECK((Class)objc_getClass(name) == known);
    }
}
CASE(made_by_name, "get-made-class", .run = get_made_class, .prepare = make_class)
