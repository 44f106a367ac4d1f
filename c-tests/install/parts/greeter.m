// Under Apple's ABI, the class is found only if the link added the start object.

#include <objc/runtime.h>
#include <stdio.h>

__attribute__((objc_root_class))
@interface Greeter
@end

@implementation Greeter
@end

int main(void) {
    puts(objc_lookUpClass("Greeter") ? "Greeter is loaded" : "Greeter is missing");
}
