// Calls each function named on the command line with null arguments, in a child process.

#include "TestRoot.h"
#include "outcome.h"

@protocol Sampled
- (id)value;
@end

@interface Sample : TestRoot <Sampled>
@property(assign) id value;
@end

@implementation Sample
@end

// No export takes more than six arguments.
static void (*function)(const void *, void *, void *, void *, void *, void *);
static const void *first_argument;

static void call(void) {
    // The compiler knows whether this one's result needs a hidden first argument.
    if (function == CAST(__typeof__(function), protocol_getMethodDescription)) {
        protocol_getMethodDescription((Protocol *)first_argument, NULL, NO, NO);
        return;
    }
    function(first_argument, NULL, NULL, NULL, NULL, NULL);
}

// What a function of this name takes first, so that a null gets past the first check.
static const void *subject_for(const char *name) {
    Class cls = [Sample class];
    const struct {
        const char *prefix;
        const void *subject;
    } subjects[] = {
        {"class_", cls},
        {"object_", [Sample new]},
        {"method_invoke", [Sample new]},
        {"method_", class_getInstanceMethod(cls, @selector(value))},
        {"ivar_", class_getInstanceVariable(cls, "_value")},
        {"property_", class_getProperty(cls, "value")},
        {"protocol_", @protocol(Sampled)},
        {"sel_isEqual", @selector(value)},
        {"sel_register", "name"},
        {"objc_allocateClassPair", cls},
        {"objc_getAssociatedObject", [Sample new]},
        {"objc_setAssociatedObject", [Sample new]},
    };
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (strncmp(name, subjects[i].prefix, strlen(subjects[i].prefix)) == 0) {
            CHECK(subjects[i].subject);
            return subjects[i].subject;
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    int failures = 0;
    for (int i = 1; i < argc; i++) {
        function = dlsym(RTLD_DEFAULT, argv[i]);
        CHECK(function);
        first_argument = NULL;
        failures += !finishes_or_refuses(argv[i], call);

        first_argument = subject_for(argv[i]);
        if (first_argument) {
            char name[128];
            snprintf(name, sizeof name, "%s with a valid first argument", argv[i]);
            failures += !finishes_or_refuses(name, call);
        }
    }
    return failures != 0;
}
