// A send to something whose class the runtime has never seen is a fatal error, not a wild jump.

#include "sending.h"

// Under their assembly names, which no header need declare.
extern char empty_cache[] __asm__("_objc_empty_cache");
extern char empty_vtable[] __asm__("_objc_empty_vtable");

static void send_to_instance_of(void *cls) {
    void *object[2] = {cls, NULL};
    send_int((id)object, sel_registerName("poke"));
}

int main(void) {
    Class root = objc_getClass("NSObject");

    // The first words of a class as compilers emit them, in an image that was never registered.
    void *stranger[16] = {metaclass_of(root), root, empty_cache, NULL};
    CHECK_ABORTS(FATAL "poke", send_to_instance_of(stranger));
    stranger[3] = empty_vtable;
    CHECK_ABORTS(FATAL "poke", send_to_instance_of(stranger));

    // A tag for which no class is registered.
    CHECK_ABORTS(FATAL "poke", send_int((id)0x1235, sel_registerName("poke")));
    return 0;
}
