// A backtrace from +initialize or a resolver passes the runtime's frames and reaches main.

#include <unwind.h>

#include "TestRoot.h"

int main(void);

static _Unwind_Reason_Code look_for_main(struct _Unwind_Context *frame, void *found) {
    // The lowest bit of an address says only whether the code is Thumb.
    *(int *)found |= (_Unwind_GetRegionStart(frame) | 1) == ((uintptr_t)main | 1);
    return _URC_NO_REASON;
}

static void trace(const char *place) {
    int found = 0;
    _Unwind_Backtrace(look_for_main, &found);
    note("%s:%s", place, found ? "main" : "lost");
}

static int resolved(UNUSED id self, UNUSED SEL selector) {
    return 42;
}

@interface Traced : TestRoot
@end

@interface Traced (Resolved)
+ (int)answer;
@end

@implementation Traced
+ (void)initialize {
    trace("initialize");
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    trace("resolver");
    return class_addMethod(object_getClass(self), selector, AS_IMP(resolved), "i@:");
}
@end

int main(void) {
    CHECK_EQ([Traced answer], 42);
    CHECK_NOTES("initialize:main resolver:main");
}
