// clang packs a short ASCII literal into a pointer with tag 4, and emits a longer one as an
// instance of NSConstantString. Both take messages, and neither is ever freed.
//
// abi: gnustep-2
// arch: x86_64 aarch64

#include <objc/objc-arc.h>

#include "TestRoot.h"

enum { STRING_TAG = 4 };

@interface NSString : TestRoot
@end

@interface NSString (Contents)
- (unsigned)length;
- (char)characterAtIndex:(unsigned)index;
@end

@implementation NSString
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

@interface TinyString : NSString
@end

@implementation TinyString
+ (void)load {
    CHECK(objc_registerSmallObjectClass_np(self, STRING_TAG));
}
- (unsigned)length {
    return (uintptr_t)self >> OBJC_SMALL_OBJECT_SHIFT & 0x1f;
}
- (char)characterAtIndex:(unsigned)index {
    return (uintptr_t)self >> (57 - 7 * index) & 0x7f;
}
@end

@interface NSConstantString : NSString {
    uint32_t flags, length, size, hash;
    const char *bytes;
}
@end

@implementation NSConstantString
- (unsigned)length {
    return length;
}
- (char)characterAtIndex:(unsigned)index {
    return bytes[index];
}
@end

static void check_literal(NSString *literal, const char *class_name, const char *text) {
    objc_release(objc_retain(literal));
    objc_release(literal);
    CHECK_NOTES("");

    CHECK_STR(object_getClassName(literal), class_name);
    CHECK_EQ([literal length], strlen(text));
    for (unsigned i = 0; text[i]; i++) {
        CHECK_EQ([literal characterAtIndex:i], text[i]);
    }
}

int main(void) {
    check_literal(@"", "TinyString", "");
    check_literal(@"hi", "TinyString", "hi");
    check_literal(@"eight ch", "TinyString", "eight ch");
    check_literal(@"nine char", "NSConstantString", "nine char");
    return 0;
}
