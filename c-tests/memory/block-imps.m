// A block serves as a method of any signature, and is owned until its IMP is removed.
//
// flags: -fblocks

#include "TestRoot.h"
#include "Tracked.h"

struct big {
    long words[5];
};

@interface TestRoot (Added)
- (id)itself;
- (long)weigh:(int)a :(int)b :(int)c :(int)d :(int)e :(int)f :(int)g :(int)h;
- (double)scale:(double)value by:(float)factor;
- (struct big)bigFrom:(long)first;
@end

static void add(SEL selector, id block) {
    CHECK(class_addMethod([TestRoot class], selector, imp_implementationWithBlock(block), ""));
}

static void signatures(id receiver) {
    add(@selector(itself), ^(id self) {
        return self;
    });
    CHECK_EQ([receiver itself], receiver);

    add(@selector(weigh::::::::), ^(id self, int a, int b, int c, int d, int e, int f, int g, int h) {
        CHECK_EQ(self, receiver);
        return a + 2L * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h;
    });
    CHECK_EQ([receiver weigh:1 :2 :3 :4 :5 :6 :7 :8], 204);

    add(@selector(scale:by:), ^(UNUSED id self, double value, float factor) {
        return value * factor;
    });
    CHECK([receiver scale:1.5 by:4] == 6);

    add(@selector(bigFrom:), ^(id self, long first) {
        CHECK_EQ(self, receiver);
        return (struct big){{first, 0, 0, 0, first + 4}};
    });
    struct big big = [receiver bigFrom:10];
    CHECK_EQ(big.words[0], 10);
    CHECK_EQ(big.words[4], 14);
}

static void ownership(void) {
    id captured = [Tracked newLabelled:"died"];
    IMP imp = imp_implementationWithBlock(^(UNUSED id self) {
        return captured;
    });
    [captured release];
    id (^stored)(id) = imp_getBlock(imp);
    CHECK_EQ(stored(nil), captured);
    CHECK_NOTES("");

    CHECK(imp_removeBlock(imp));
    CHECK_NOTES("died");
    CHECK_EQ(imp_getBlock(imp), nil);
    CHECK(!imp_removeBlock(imp));
    CHECK_EQ(imp_getBlock(AS_IMP(ownership)), nil);
    CHECK(!imp_removeBlock(AS_IMP(ownership)));
}

int main(void) {
    id receiver = [TestRoot new];
    signatures(receiver);
    ownership();
    [receiver release];
}
