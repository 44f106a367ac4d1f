// A class lists its methods in an order that does not depend on where anything is in memory:
// the newest first, and those of one list as the compiler gave them.

#include "TestRoot.h"

@interface Listed : TestRoot
@end

@implementation Listed
- (void)c {
}
- (void)a {
}
- (id)self {
    return self;
}
- (void)b {
}
@end

int main(void) {
    const char *added[] = {"y", "retain", "x", "z"};
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        class_addMethod([Listed class], sel_registerName(added[i]), AS_IMP(abort), "v@:");
    }
    Method *methods = class_copyMethodList([Listed class], NULL);
    for (Method *method = methods; *method; method++) {
        note("%s", sel_getName(method_getName(*method)));
    }
    free(methods);
#ifdef __clang__
    CHECK_NOTES("z x retain y c a self b");
#else
    CHECK_NOTES("z x retain y b self a c");
#endif
    return 0;
}
