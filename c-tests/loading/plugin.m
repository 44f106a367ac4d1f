// dlopen brings in classes and categories, which show at once in classes already in use. The
// plug-in's selectors and protocols are the program's.
//
// plugin: extension.m

#include "parts/Greeter.h"
#include "sending.h"

@implementation Greeter
+ (const char *)origin {
    return "program";
}
- (const char *)contested {
    return "program";
}
@end

@interface Greeter (Guest)
- (Protocol *)protocol;
- (SEL)selector;
@end

int main(void) {
    Class heir = new_subclass([Greeter class], "Heir");
    Greeter *object = [heir new];
    CHECK_STR([object contested], "program");
    CHECK_STR([heir origin], "program");
    CHECK(![object respondsToSelector:@selector(arrived)]);
    CHECK_EQ(objc_lookUpClass("Guest"), Nil);

    open_plugin("extension");
    CHECK_MATCHES(noted_events, ABI_APPLE ? "^class category$" : "^(class category|category class)$");
    CHECK_STR([object contested], "plug-in");
    CHECK_STR([heir origin], "plug-in");
    CHECK_EQ(send_int(object, @selector(arrived)), 1);

    Greeter *guest = [objc_lookUpClass("Guest") new];
    CHECK_EQ(class_getSuperclass([guest class]), [Greeter class]);
    CHECK(class_conformsToProtocol([guest class], @protocol(Polite)));
    CHECK(protocol_isEqual([guest protocol], @protocol(Polite)));
    CHECK(sel_isEqual([guest selector], @selector(contested)));
#if ABI_APPLE
    CHECK_EQ([guest selector], @selector(contested));
#endif
#if ABI_APPLE || ABI_GNUSTEP >= 20
    CHECK_EQ([guest protocol], @protocol(Polite));
#endif

    [guest release];
    [object release];
    return 0;
}
