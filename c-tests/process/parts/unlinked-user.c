#include "check.h"

// Uses the library that it was linked to, or else opens it.
int main(void) {
    int (*answer)(void) = dlsym(open_plugin("libunlinked"), "unlinked_answer");
    printf("%d\n", answer());
}
