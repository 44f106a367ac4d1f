#include "order.h"

int main(void) {
    CHECK_MATCHES(noted_events, "^Base (Derived Extra|Extra Derived)$");

    // GCC's headers read the isa inline, so it must be set before any call into the runtime.
    Class string_class = *(Class *)greeting();
    CHECK_EQ(string_class, objc_getClass("Text"));
    CHECK_STR(greeting()->bytes, "hello");
    CHECK_EQ([greeting() extra], 10);

    Derived *derived = class_createInstance(objc_getClass("Derived"), 0);
    CHECK_EQ([derived depth], 2);
    CHECK_EQ([derived extra], 20);
    CHECK_STR([Derived origin], "category");
    object_dispose(derived);
    puts("ok");
    return 0;
}
