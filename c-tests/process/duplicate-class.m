// When two plug-ins define one class, there is one warning and the first keeps the name.
// GCC's runtime is silent, and so is ours under its ABI.
//
// plugin: first.m
// plugin: second.m

#include "outcome.h"
#include "parts/Plugin.h"

static void open_second(void) {
    open_plugin("second");
}

int main(void) {
    open_plugin("first");
    Class winner = objc_getClass("Plugin");
    CHECK_MATCHES(stderr_of(open_second), ABI_GCC ? "^$" : ONE_LINE("Plugin"));
    CHECK_EQ(objc_getClass("Plugin"), winner);

    id object = [winner new];
    CHECK_EQ([object edition], 1);
    [object release];
}
