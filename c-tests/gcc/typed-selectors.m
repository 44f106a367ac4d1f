// A name has a selector for each of its types. All of them are equal, and reach the same method.
//
// abi: gcc

#include "TestRoot.h"
#include "sending.h"

@interface Counter : TestRoot
@end

@implementation Counter
- (int)count {
    return 7;
}
- (const char *)typesOfSend:(double)UNUSED number {
    return sel_getTypeEncoding(_cmd);
}
@end

@protocol Described
- (double)onlyDescribed;
@end

Protocol *described(void) {
    return @protocol(Described);
}

// Nothing mentions this class, so it is never realized.
@interface Unused : TestRoot
@end

@implementation Unused
- (float)rarely:(short)UNUSED number {
    return 0;
}
@end

static void check_registering(void) {
    CHECK_EQ(sel_getTypedSelector("fresh"), NULL);
    SEL untyped = sel_registerName("fresh");
    CHECK_STR(sel_getTypeEncoding(untyped), NULL);
    CHECK_EQ(sel_getTypedSelector("fresh"), NULL);

    char types[] = "i16@0:8";
    SEL as_int = sel_registerTypedName("fresh", types);
    types[0] = 'd';
    CHECK_STR(sel_getName(as_int), "fresh");
    CHECK_STR(sel_getTypeEncoding(as_int), "i16@0:8");
    CHECK_EQ(sel_registerTypedName("fresh", "i16@0:8"), as_int);
    CHECK_EQ(sel_getTypedSelector("fresh"), as_int);

    // With two types to choose from there is no answer.
    SEL as_double = sel_registerTypedName("fresh", types);
    CHECK_EQ(sel_getTypedSelector("fresh"), NULL);
    CHECK(sel_isEqual(as_int, as_double));

    unsigned count;
    SEL *all = sel_copyTypedSelectorList("fresh", &count);
    CHECK_EQ(count, 3);
    CHECK_EQ(all[count], NULL);
    int known = 0;
    for (unsigned i = 0; i < count; i++) {
        known |= (all[i] == untyped) | (all[i] == as_int) << 1 | (all[i] == as_double) << 2;
    }
    CHECK_EQ(known, 7);
    free(all);

    CHECK_EQ(sel_copyTypedSelectorList("never registered", &count), NULL);
    CHECK_EQ(count, 0);
}

int main(void) {
    CHECK_STR(sel_getTypeEncoding(sel_getTypedSelector("rarely:")),
              IF_64_BITS("f20@0:8s16", "f12@0:4s8"));
    CHECK_STR(sel_getTypeEncoding(sel_getTypedSelector("onlyDescribed")),
              IF_64_BITS("d16@0:8", "d8@0:4"));
    check_registering();

    Counter *counter = [Counter new];
    CHECK_MATCHES([counter typesOfSend:0], IF_64_BITS("^r?\\*24@0:8d16$", "^r?\\*16@0:4d8$"));
    CHECK_EQ(send_int(counter, sel_registerTypedName("count", "d16@0:8")), 7);
    [counter release];

    // Frame offsets do not make two types different.
    SEL bare = sel_registerTypedName("twice:", "v@:i");
    CHECK_EQ(sel_registerTypedName("twice:", "v20@0:8i16"), bare);
    CHECK_STR(sel_getTypeEncoding(sel_registerTypedName("rarely:", "f@:s")),
              IF_64_BITS("f20@0:8s16", "f12@0:4s8"));
    CHECK(sel_getTypedSelector("twice:"));
    return 0;
}
