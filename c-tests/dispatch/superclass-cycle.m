// A class that is its own ancestor is a fatal error, not an endless search.
//
// abi: apple
// with: egg-and-hen.m

#include "sending.h"

// By symbol, since asking the runtime for a class might link it first.
extern Class egg_words[] __asm__("OBJC_CLASS_$_Egg");
extern Class hen_words[] __asm__("OBJC_CLASS_$_Hen");

int main(void) {
    Class egg = (Class)(void *)egg_words;
    Class hen = (Class)(void *)hen_words;

    CHECK_ABORTS(FATAL "(Egg|Hen)", {
        egg_words[1] = hen;
        send_int(hen, @selector(missing));
    });

    CHECK_ABORTS(FATAL "(Egg|Hen)", {
        class_setSuperclass(egg, hen);
        send_int(hen, @selector(missing));
    });
    return 0;
}
