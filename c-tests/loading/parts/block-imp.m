#include "TestRoot.h"
#include "sending.h"

int main(void) {
    int answer = 42;
    IMP imp = imp_implementationWithBlock(^(UNUSED id self) {
        return answer;
    });
    CHECK(class_addMethod([TestRoot class], @selector(answer), imp, "i@:"));
    CHECK_EQ(send_int([TestRoot new], @selector(answer)), 42);
}
