// +load is called once for each class and category that has one, before main: superclasses before
// subclasses, a class before its categories, and with no +initialize.

#include "TestRoot.h"

@interface Parent : TestRoot
@end

@interface Child : Parent
@end

@interface Silent : Parent
@end

@interface Parent (Extra)
@end

@interface Child (Extra)
@end

// The definitions are in the reverse of the order in which they must load.

@implementation Child (Extra)
+ (void)load {
    note("Child(Extra)");
}
@end

@implementation Parent (Extra)
+ (void)load {
    note("Parent(Extra)");
}
@end

@implementation Silent
@end

@implementation Child
+ (void)load {
    note("%s", class_getName(self));
}
@end

@implementation Parent
+ (void)initialize {
    FAIL("%s was initialized", class_getName(self));
}
+ (void)load {
    note("%s", class_getName(self));
}
@end

int main(void) {
#if ABI_APPLE
    // All classes come first, and then the categories as the file has them.
    CHECK_NOTES("Parent Child Child(Extra) Parent(Extra)");
#elif ABI_GCC
    CHECK_NOTES("Parent Parent(Extra) Child Child(Extra)");
#else
    CHECK_MATCHES(noted_events, "^Parent .*Parent\\(Extra\\)");
    CHECK_MATCHES(noted_events, " Child .*Child\\(Extra\\)");
    CHECK_EQ(strlen(noted_events), strlen("Parent Child Parent(Extra) Child(Extra)"));
#endif
    return 0;
}
