// Has no Objective-C of its own, so all of its start object's sections are empty.

#include <objc/runtime.h>
#include <stdio.h>

int main(void) {
    Class library = objc_lookUpClass("Library"), second = objc_lookUpClass("Second");
    SEL count = sel_registerName("count");
    bool has_category = library && second &&
        class_getMethodImplementation(library, count) != class_getMethodImplementation(second, count);
    puts(has_category ? "ok" : "a class or category is missing");
    return 0;
}
