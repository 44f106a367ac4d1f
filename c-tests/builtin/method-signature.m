// NSMethodSignature splits a type encoding, with or without frame offsets, into its types.
//
// abi: apple

#include "Calculator.h"
#include "TestRoot.h"

static void note_types(NSMethodSignature *signature) {
    note("%s/%lu", [signature methodReturnType], (unsigned long)[signature methodReturnLength]);
    for (NSUInteger i = 0; i < [signature numberOfArguments]; i++) {
        note("%s", [signature getArgumentTypeAtIndex:i]);
    }
}

int main(void) {
    @autoreleasepool {
        char types[] = "v@:";
        NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:types];
        types[0] = 'i';
        note_types(signature);
        CHECK_NOTES("v/0 @ :");

        note_types([NSMethodSignature signatureWithObjCTypes:"c48@0:8@?16^{Node=^{Node}i}24D32"]);
        CHECK_NOTES("c/1 @ : @? ^{Node=^{Node}i} D");

        Calculator *calculator = [[Calculator new] autorelease];
        note_types([calculator methodSignatureForSelector:@selector(doubledMixed:)]);
        CHECK_NOTES("{Mixed=id}/16 @ : {Mixed=id}");
        note_types([Calculator instanceMethodSignatureForSelector:@selector(halfFloat:)]);
        CHECK_NOTES("f/4 @ : f");
        note_types([Calculator methodSignatureForSelector:@selector(new)]);
        CHECK_NOTES(IF_64_BITS("@/8 @ :", "@/4 @ :"));

        CHECK_EQ([calculator methodSignatureForSelector:@selector(absent)], nil);
        CHECK_EQ([Calculator methodSignatureForSelector:@selector(halfFloat:)], nil);
    }
    return 0;
}
