// A category adds methods, protocols and properties, and the last one loaded wins a clash.
//
// with: later-category.m

#include "parts/Greeter.h"
#include "sending.h"

@implementation Greeter
+ (const char *)origin {
    return "class";
}
- (const char *)contested {
    return "class";
}
@end

@interface Greeter (Earlier) <Polite>
@property(readonly) int added;
@end

@implementation Greeter (Earlier)
+ (const char *)origin {
    return "earlier";
}
- (const char *)contested {
    return "earlier";
}
- (int)added {
    return 1;
}
@end

#if ABI_APPLE
@implementation NSObject (Everywhere)
- (int)everywhere {
    return 2;
}
@end
#endif

// Hidden methods stay in the list, behind those that hide them.
static void check_method_order(void) {
    Method *methods = class_copyMethodList([Greeter class], NULL);
    for (Method *method = methods; *method; method++) {
        if (sel_isEqual(method_getName(*method), @selector(contested))) {
            IMP imp = method_getImplementation(*method);
            note("%s", CAST(const char *(*)(id, SEL), imp)(nil, @selector(contested)));
        }
    }
    CHECK_NOTES("later earlier class");
    free(methods);
}

int main(void) {
    Greeter *greeter = [Greeter new];
    CHECK_EQ([greeter added], 1);
    CHECK_STR([Greeter origin], "earlier");
    CHECK_STR([greeter contested], "later");
    CHECK(class_conformsToProtocol([Greeter class], @protocol(Polite)));
    check_method_order();

#if ABI_APPLE || ABI_GNUSTEP >= 20
    CHECK(class_getProperty([Greeter class], "added"));
#endif
#if ABI_APPLE
    CHECK_EQ([greeter everywhere], 2);
    CHECK_EQ(send_int([Greeter class], @selector(everywhere)), 2);
#endif
    [greeter release];
    return 0;
}
