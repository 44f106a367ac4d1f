#include <objc/runtime.h>

const char *name_of_class(id object) {
    return object_getClassName(object);
}
