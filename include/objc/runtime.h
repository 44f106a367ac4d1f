/* Looking into classes, objects, methods and protocols, and changing them. */

#ifndef OBJC_RUNTIME_H
#define OBJC_RUNTIME_H

#include "encoding.h"
#include "message.h"
#include "slot.h"
#include "types.h"

/*
 * GCC's runtime has no associated objects, so newer versions of gnustep-base declare their own for
 * that ABI, and the two would clash. With an older one, include objc-associations.h by name.
 */
#if !defined(OBJC_ABI_GCC)
#include "objc-associations.h"
#elif !__has_include(<GNUstepBase/GSObjCRuntime.h>)
#include "objc-associations.h"
#endif

OBJC_BEGIN_DECLS

struct objc_category;
struct objc_method_list;

/* libobjc2 leaves this name to the program. */
#if defined(__GNU_LIBOBJC__) || (defined(OBJC_ABI_APPLE) && !defined(OBJC_NO_MAC_NAMES))
typedef struct objc_category *Category;
#endif
#ifdef __GNU_LIBOBJC__
typedef struct objc_property *Property;
#endif

/* A method as a protocol declares it. Both fields are null if there is none. */
struct objc_method_description {
    SEL name;
#ifdef OBJC_ABI_GNUSTEP
    const char *types;
#else
    char *types;
#endif
};

/* One attribute of a property, such as {"T", "@"} or {"N", ""}. */
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

/* A pointer with any of these low bits set is a small object: the bits choose its class. */
#if __SIZEOF_POINTER__ == 8
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3
#else
#define OBJC_SMALL_OBJECT_MASK 1
#define OBJC_SMALL_OBJECT_SHIFT 1
#endif

/* For objc_enumerateClasses: the image that stands for all classes made at run time. */
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

/* The block that objc_enumerateClasses calls for each class. */
#ifdef __BLOCKS__
typedef void (^objc_class_visitor)(Class cls, BOOL *stop);
#else
typedef const void *objc_class_visitor;
#endif

/*
 * Visits the classes of an image: a handle from dlopen, the address of its ELF header, null for the
 * caller's own, or OBJC_DYNAMIC_CLASSES. Each filter that is not null narrows them. The caller is
 * found by its return address, which a tail call would lose.
 */
void objc_enumerateClasses(const void *image, const char *name_prefix, Protocol *conforming_to,
                           Class subclassing, objc_class_visitor visitor) OBJC_NOT_TAIL_CALLED;

/* Reads and writes a weak reference. objc-arc.h has the rest of their family. */
#ifndef OBJC_ABI_GCC
id objc_loadWeak(id *variable);
id objc_storeWeak(id *variable, id object);
#endif

/* Older names of objc_getClass and objc_getMetaClass. GCC's headers leave them to the program. */
#ifndef OBJC_ABI_GCC
id objc_get_class(const char *name);
id objc_lookup_class(const char *name);
id objc_get_meta_class(const char *name);
#endif

/* Supplies a class that was not found by name, or returns Nil. */
typedef Class (*objc_get_unknown_class_handler)(const char *name);

/* Stores a class that was not found by name and returns YES, or asks the hook before it. */
typedef BOOL (*objc_hook_getClass)(const char *name, Class *result);
#define OBJC_GETCLASSHOOK_DEFINED 1

/* Stores the path of a class's image and returns YES, or asks the hook before it. */
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **result);

/* Returns a name for a class that has none, or asks the hook before it. */
typedef const char *(*objc_hook_lazyClassNamer)(Class cls);
#define OBJC_SETHOOK_LAZYCLASSNAMER_DEFINED 1

/* Told of an image. The pointer has a Mac's type, but leads to an ELF header: give it to dladdr. */
struct mach_header;
typedef void (*objc_func_loadImage)(const struct mach_header *header);
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1

/* Told of a collection that changed during a for-in loop. */
typedef void (*objc_mutation_handler)(id collection);

/* Called for each class as it is loaded, with a null category, and for each category. */
extern void (*_objc_load_callback)(Class cls, struct objc_category *category);

OBJC_END_DECLS

/* clang has built-in declarations in which objc_getClass and objc_getMetaClass return id. */
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

#include "api/allocation.h"
#include "api/block_imps.h"
#include "api/class_hooks.h"
#include "api/class_list.h"
#include "api/class_pairs.h"
#include "api/classes.h"
#include "api/deprecated.h"
#include "api/hooks.h"
#include "api/images.h"
#include "api/ivars.h"
#include "api/method_types.h"
#include "api/methods.h"
#include "api/objects.h"
#include "api/properties.h"
#include "api/protocols.h"
#include "api/selectors.h"
#include "api/shortcuts.h"

#ifdef __clang__
#pragma clang diagnostic pop
#endif

#endif
