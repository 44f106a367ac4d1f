// An image with classes or categories stays loaded, so nothing dangles after dlclose.
//
// plugin: first.m

#include "parts/Plugin.h"

int main(void) {
    void *plugin = open_plugin("first");
    Class cls = objc_getClass("Plugin");
    CHECK_EQ(dlclose(plugin), 0);

    id object = [cls new];
    CHECK_STR(class_getName(cls), "Plugin");
    CHECK_EQ([object edition], 1);
    CHECK_STR([object greeting], "hello");
    [object release];

    open_plugin("first");
    CHECK_EQ(objc_getClass("Plugin"), cls);
    CHECK_NOTES("load");
}
