// The _np functions register a name's types and list them. A method sees the types of its caller.
//
// abi: gnustep

#include "TestRoot.h"

@interface Echo : TestRoot
@end

@implementation Echo
- (SEL)selectorOfSend:(Echo *)UNUSED other {
    return _cmd;
}
@end

// Nothing mentions this class, so it is never realized.
@interface Unused : TestRoot
@end

@implementation Unused
- (float)rarely:(int)UNUSED number {
    return 0;
}
@end

static void check_listing(void) {
    SEL as_int = sel_registerTypedName_np("fresh", "i16@0:8");
    SEL as_double = sel_registerTypedName_np("fresh", "d16@0:8");
    CHECK_STR(sel_getType_np(as_int), "i16@0:8");
    CHECK_STR(sel_getType_np(as_double), "d16@0:8");
    CHECK_STR(sel_getType_np(sel_registerName("fresh")), NULL);

    // The result is the number that exist, however few fit.
    const char *types[3] = {NULL};
    CHECK_EQ(sel_copyTypes_np("fresh", NULL, 0), 2);
    CHECK_EQ(sel_copyTypes_np("fresh", types, 1), 2);
    CHECK(types[0] && !types[1]);
    CHECK_EQ(sel_copyTypes_np("fresh", types, 3), 2);
    CHECK_EQ(types[0][0] + types[1][0], 'i' + 'd');
    CHECK_EQ(sel_copyTypes_np("never registered", types, 3), 0);

    SEL selectors[3] = {NULL};
    CHECK_EQ(sel_copyTypedSelectors_np("fresh", NULL, 0), 2);
    CHECK_EQ(sel_copyTypedSelectors_np("fresh", selectors, 3), 2);
    CHECK_EQ(*sel_getType_np(selectors[0]) + *sel_getType_np(selectors[1]), 'i' + 'd');
    CHECK_EQ(selectors[2], NULL);
}

int main(void) {
    const char *types;
    CHECK_EQ(sel_copyTypes_np("rarely:", &types, 1), 1);
    CHECK_STR(types, IF_64_BITS("f20@0:8i16", "f12@0:4i8"));

    Echo *echo = [Echo new];
    CHECK_STR(sel_getType_np([echo selectorOfSend:nil]), IF_64_BITS(":24@0:8@16", ":12@0:4@8"));
    [echo release];

    // The class name that the compiler records for the argument does not show.
    Method method = class_getInstanceMethod([Echo class], @selector(selectorOfSend:));
    CHECK_STR(method_getTypeEncoding(method), IF_64_BITS(":24@0:8@16", ":12@0:4@8"));
    CHECK_STR(sel_getType_np(method_getTypedSelector_np(method)),
              IF_64_BITS(":24@0:8@16", ":12@0:4@8"));

    check_listing();
    return 0;
}
