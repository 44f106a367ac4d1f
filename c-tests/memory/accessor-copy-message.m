// A copying setter sends the message that its class's ABI expects.

#include "TestRoot.h"
#include "Tracked.h"
#include "parts/Holder.h"

// No compiler asks for a mutable copy, so the test calls the entry point itself.
void set_property(id self, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                  signed char copy) __asm__("objc_setProperty");

@interface Value : Tracked
@end

@implementation Value
- (id)copy {
    note("copy");
    return [self retain];
}

- (id)copyWithZone:(void *)UNUSED zone {
    note("copyWithZone");
    return [self retain];
}

- (id)mutableCopyWithZone:(void *)UNUSED zone {
    note("mutableCopyWithZone");
    return [self retain];
}
@end

int main(void) {
    Holder *holder = [Holder new];
    id value = [Value new];
    holder.copied = value;
    holder.atomicCopied = value;
    CHECK_NOTES(ABI_GNUSTEP ? "copy copy" : "copyWithZone copyWithZone");
#if ABI_APPLE
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "copied"));
    set_property(holder, @selector(setCopied:), offset, value, YES, 2);
    CHECK_NOTES("mutableCopyWithZone");
#endif
    [holder release];
    CHECK_EQ([value retainCount], 1);
    [value release];
}
