// The runtime's own lookups in a plug-in leave no message for the program's dlerror.
//
// plugin: quiet.m

#include "TestRoot.h"

#include <dlfcn.h>

int main(void) {
    open_plugin("quiet");
    CHECK_STR(dlerror(), NULL);
    CHECK(objc_getClass("Quiet") != Nil);
}
