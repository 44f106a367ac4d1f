// A plug-in's class whose symbols bind to the program's own draws one warning, and harms nothing.
// GCC's runtime is silent, and so is ours under its ABI.
//
// plugin: second.m

#include "outcome.h"
#include "parts/Plugin.h"

@implementation Plugin
- (int)edition {
    return 1;
}
@end

static void open_second(void) {
    open_plugin("second");
}

int main(void) {
    id before = [Plugin new];
    CHECK_MATCHES(stderr_of(open_second), ABI_GCC ? "^$" : ONE_LINE("Plugin"));
    id after = [objc_getClass("Plugin") new];
    CHECK_STR(object_getClassName(before), "Plugin");
    CHECK_EQ([before edition], 1);
    CHECK_EQ([after edition], 1);
    [before release];
    [after release];
}
