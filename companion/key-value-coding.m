// Makes key-value coding respect a weak ivar that has no accessor.
//
// Foundation would retain the new value and release the old one, as if the ivar were strong. All
// its direct access to ivars goes through two functions, which we send to the runtime instead.

#import "companion.h"

#import <GNUstepBase/GSObjCRuntime.h>
#include <ctype.h>

// Returns the ivar that Foundation chose for `key`, if it chose an ivar that holds an object.
static Ivar object_ivar(id object, const char *key, SEL accessor, const char *type, int offset) {
    if (accessor || !type || *type != _C_ID || !key || !*key) {
        return NULL;
    }
    char plain[strlen(key) + sizeof "_"], boolean[strlen(key) + sizeof "_is"];
    snprintf(plain, sizeof plain, "_%s", key);
    snprintf(boolean, sizeof boolean, "_is%c%s", toupper((unsigned char)*key), key + 1);
    const char *names[] = {plain, plain + 1, boolean, boolean + 1};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        Ivar ivar = class_getInstanceVariable(object_getClass(object), names[index]);
        if (ivar && ivar_getOffset(ivar) == offset) {
            return ivar;
        }
    }
    return NULL;
}

id GSObjCGetVal(NSObject *self, const char *key, SEL getter, const char *type,
                unsigned size, int offset) {
    Ivar ivar = object_ivar(self, key, getter, type, offset);
    return ivar ? object_getIvar(self, ivar)
                : ORIGINAL(GSObjCGetVal)(self, key, getter, type, size, offset);
}

void GSObjCSetVal(NSObject *self, const char *key, id value, SEL setter,
                  const char *type, unsigned size, int offset) {
    Ivar ivar = object_ivar(self, key, setter, type, offset);
    if (ivar) {
        object_setIvarWithStrongDefault(self, ivar, value);
    } else {
        ORIGINAL(GSObjCSetVal)(self, key, value, setter, type, size, offset);
    }
}
