#!/bin/bash
# objc-run starts a program built with AddressSanitizer, which still finds the program's errors.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

cat >main.c <<'END'
#include <objc/runtime.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    (void)arguments;
    char *volatile bytes = malloc(1);
    bytes[count - 1] = 0;
    free(bytes);
    return !objc_getClass("Object");
}
END
# With no rpath the program gets this runtime only from objc-run, and the guard checks that it did.
compile c -fsanitize=address main.c "$TEST_GUARD" -lobjc -o program

objc-run ./program
objc-run sh -c ./program
ASAN_OPTIONS=exitcode=7 expect_failure 7 heap-buffer-overflow objc-run ./program overflow
