// Opens the plug-in named by its argument, if it has one.

#include "linked.h"
#include "sending.h"

@interface Program : Library
@end

@implementation Program
- (int)count {
    return [super count] + 10;
}
@end

static int send_to_new(const char *class_name, SEL selector) {
    id object = [objc_getRequiredClass(class_name) new];
    CHECK(class_conformsToProtocol(class_getSuperclass([object class]), @protocol(Counting)));
    int result = send_int(object, selector);
    [object release];
    return result;
}

int main(int argc, char **argv) {
    need_library();
    CHECK_NOTES("library category");
    CHECK_EQ(send_to_new("Program", @selector(count)), 11);
    CHECK_EQ(send_to_new("Program", @selector(extra)), 2);
#if ABI_APPLE
    CHECK_STR([@"literal" UTF8String], "literal");
#endif

    if (argc > 1) {
        if (!dlopen(argv[1], RTLD_NOW)) {
            FAIL("%s", dlerror());
        }
        CHECK_EQ(send_to_new("Plugin", @selector(count)), 101);
    }
    puts("ok");
    return 0;
}
