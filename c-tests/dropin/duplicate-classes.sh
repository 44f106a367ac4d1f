#!/bin/bash
# Two GCC-ABI classes of one name draw no warning, as on GCC's runtime, unless one is asked for.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

echo '#include <objc/Object.h>
@interface Twin : Object @end @implementation Twin @end' >twin.m
echo 'int main(void) { return 0; }' >main.m
compile gcc -shared -fPIC twin.m -o libtwin.so "-L$TEST_LIBDIR" -lobjc
build gcc main.m twin.m -Wl,--no-as-needed "$PWD/libtwin.so" -o program

run ./program 2>errors
[[ ! -s errors ]] || fail "$(<errors)"
run OBJC_DEBUG_DUPLICATE_CLASSES=YES ./program 2>errors
grep -q 'class Twin is defined twice' errors || fail "no warning when asked: $(<errors)"
