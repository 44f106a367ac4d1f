// Puts this library's versions of a few Foundation functions in force, in any link order.
//
// Usually the dynamic loader finds this library first, and nothing needs to change. If it found
// Foundation first, we rebind each image that has Objective-C in it.

#import "companion.h"

#import <GNUstepBase/GSObjCRuntime.h>
#include <dlfcn.h>

BOOL __objc_rebind(const void *address, const void *(*replacement)(const char *name));

// The library is linked so that these are its own definitions.
#define REPLACED(name) {#name, name}
static const struct {
    const char *name;
    const void *function;
} REPLACEMENTS[] = {
    REPLACED(GSObjCGetVal),
    REPLACED(GSObjCSetVal),
    REPLACED(NSCopyHashTableWithZone),
    REPLACED(NSCopyMapTableWithZone),
    REPLACED(NSHashInsert),
    REPLACED(NSMapInsertIfAbsent),
    REPLACED(NSMapInsertKnownAbsent),
    REPLACED(NSMapMember),
    REPLACED(NSStringFromHashTable),
};

static const void *replacement_for(const char *name) {
    // Most names belong to other libraries, and differ in their second letter.
    for (size_t index = 0; name[1] == 'S' && index < sizeof REPLACEMENTS / sizeof *REPLACEMENTS;
         index++) {
        if (strcmp(name, REPLACEMENTS[index].name) == 0) {
            return REPLACEMENTS[index].function;
        }
    }
    return NULL;
}

static const void *address_in_foundation(void) {
    return objc_getRequiredClass("NSAutoreleasePool");
}

void bind_to_replacements(const void *address) {
    __objc_rebind(address, replacement_for);
}

AT_START(rebind_foundation) {
    if (__objc_rebind(address_in_foundation(), replacement_for)) {
        objc_addLoadImageFunc((objc_func_loadImage)bind_to_replacements);
    }
}

// RTLD_NEXT would miss a Foundation that was linked or loaded before this library.
static void *open_foundation(void) {
    Dl_info foundation;
    dladdr(address_in_foundation(), &foundation);
    return dlopen(foundation.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

// dlsym also searches the libraries that Foundation needs, such as the runtime.
BOOL foundation_has(const char *name) {
    Dl_info foundation, found;
    void *symbol = dlsym(open_foundation(), name);
    if (!symbol) {
        // The program must find no error that it did not cause.
        dlerror();
    }
    return symbol && dladdr(symbol, &found) && dladdr(address_in_foundation(), &foundation) &&
           found.dli_fbase == foundation.dli_fbase;
}

void *foundation_function(const char *name, void **cache) {
    void *function = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (!function) {
        function = dlsym(open_foundation(), name);
        if (!function) {
            stop("libobjc-foundation does not support this Foundation, which has no %s", name);
        }
        __atomic_store_n(cache, function, __ATOMIC_RELAXED);
    }
    return function;
}
