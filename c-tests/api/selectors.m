// A name registers as one selector, equal to the one that the compiler made.

#include "TestRoot.h"

@interface Speaker : TestRoot
@end

@implementation Speaker
- (SEL)command {
    return _cmd;
}
@end

int main(void) {
    char name[] = "made:at:runTime:";
    SEL made = sel_registerName(name);
    name[0] = '?';
    CHECK_STR(sel_getName(made), "made:at:runTime:");
    CHECK_EQ(sel_registerName("made:at:runTime:"), made);
    CHECK_EQ(sel_getUid("made:at:runTime:"), made);
    CHECK(!sel_isEqual(sel_registerName("made:at:runTime"), made));
    CHECK(sel_isMapped(made));

    Speaker *speaker = [Speaker new];
    SEL registered = sel_registerName("command");
    SEL of_method = method_getName(class_getInstanceMethod([Speaker class], registered));
    SEL others[] = {@selector(command), [speaker command], of_method};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        CHECK_STR(sel_getName(others[i]), "command");
        CHECK_EQ(sel_isEqual(others[i], registered), YES);
        CHECK_EQ(sel_isEqual(others[i], made), NO);
#if ABI_APPLE
        CHECK_EQ(others[i], registered);
#endif
    }
    [speaker release];
    return 0;
}
