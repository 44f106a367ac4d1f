// A literal's ivars are in place before any message has been sent to it.
//
// abi: gnustep

#include "TestRoot.h"

@interface NSConstantString : TestRoot {
  @public
#if ABI_GNUSTEP >= 20
    uint32_t flags, length, size, hash;
    const char *text;
#else
    const char *text;
    unsigned length;
#endif
}
@end

@implementation NSConstantString
@end

int main(void) {
    NSConstantString *literal = (id) @"too long to be tagged";
    CHECK_STR(literal->text, "too long to be tagged");
}
