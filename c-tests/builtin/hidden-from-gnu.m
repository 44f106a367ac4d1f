// A process with only GNU-ABI code does not see the built-in classes, so their names are free.
//
// abi: gcc gnustep

#include "TestRoot.h"
#include "sending.h"

int main(void) {
    const char *names[] = {"NSObject",    "NSProxy",           "NSInvocation",
                           "NSException", "NSMethodSignature", "NSString"};
    unsigned count = 0;
    Class *listed = objc_copyClassList(&count);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK_EQ(objc_lookUpClass(names[i]), Nil);
        for (unsigned j = 0; j < count; j++) {
            CHECK(strcmp(class_getName(listed[j]), names[i]) != 0);
        }
        Class made = new_subclass([TestRoot class], names[i]);
        CHECK_EQ(objc_lookUpClass(names[i]), made);
    }
    free(listed);
    return 0;
}
