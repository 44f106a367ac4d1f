// The companion library holds the Objective-C that needs Foundation's own API. Only programs that
// are built with libobjc-foundation load it, so other programs never see their Foundation change.
//
// One binary serves every supported version of gnustep-base. It therefore names no private class
// and no ivar at compile time, and checks at run time whatever it assumes of them.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#define INTERNAL __attribute__((visibility("hidden")))

// Defines a function that runs once, after all of Foundation has loaded and before any code of the
// first image that was linked with this library. +load and constructors can run too early, since
// the dynamic loader does not know that this library depends on Foundation.
#define AT_START(name)                                                                             \
    static void name(void);                                                                        \
    __attribute__((used, section("companion_start"))) static void (*const name##_entry)(void) =    \
        name;                                                                                      \
    static void name(void)

// The policy of an association that objc_removeAssociatedObjects leaves alone. Its value is
// released when the owner is freed, and so tells of that.
static const objc_AssociationPolicy RETAIN_UNTIL_DEATH = OBJC_ASSOCIATION_RETAIN_NONATOMIC | 0x10000;

// Prints one line in the form of the runtime's own fatal errors, and aborts.
INTERNAL __attribute__((noreturn, format(printf, 1, 2))) void stop(const char *format, ...);

// Unlike class_getInstanceMethod, this asks no resolver, and so does not initialize the class.
INTERNAL BOOL has_method(Class cls, SEL selector);

// Gives the class a new implementation of a method that it has or inherits. The old one is stored
// in `*original` first, so the new one can call it at once. Stops the program if there is none.
INTERNAL void wrap_method(Class cls, SEL selector, void *replacement, void *original);

// The modes that a Mac calls common.
INTERNAL NSArray *common_run_loop_modes(void);

// This library exports a few functions in place of Foundation's. This gives Foundation's own.
#define ORIGINAL(name)                                                                             \
    ({                                                                                             \
        static void *cache;                                                                        \
        (__typeof__(name) *)foundation_function(#name, &cache);                                    \
    })
INTERNAL void *foundation_function(const char *name, void **cache);
// Tells whether Foundation defines a function of this name.
INTERNAL BOOL foundation_has(const char *name);
// Makes the image that holds `address` call those replacements, whatever it was linked to.
INTERNAL void bind_to_replacements(const void *address);

// Does its work once, when AppKit is first seen to be loaded.
INTERNAL void watch_appkit_references(void);
