// _objc_load_callback is told of a bundle's classes and then its categories, after their +load.
//
// abi: gcc gnustep
// plugin: bundle.m

#include "parts/Host.h"

@implementation Host
@end

static void loaded(Class cls, struct objc_category *category) {
    CHECK_EQ(objc_lookUpClass(class_getName(cls)), cls);
    note("%s%s", class_getName(cls), category ? "(category)" : "");
}

int main(void) {
    _objc_load_callback = loaded;
    open_plugin("bundle");
#if ABI_GCC
    CHECK_NOTES("+load Guest Host(category)");

    // A class made at run time belongs to no bundle.
    objc_registerClassPair(objc_allocateClassPair([Host class], "Made", 0));
    CHECK_NOTES("");
#else
    // libobjc2 says nothing of categories, so its programs expect only the class.
    CHECK_MATCHES(noted_events, "^\\+load Guest");
#endif
    return 0;
}
