#!/bin/bash
# dlopen of the runtime needs none of the loader's static thread-local storage, which other
# libraries may have used up, and each thread still has its own state.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile c -shared -fPIC "$TEST_SOURCE/parts/tls-filler.c" -o filler.so
for number in {0..127}; do
    cp filler.so "filler$number.so"
done
compile c "$TEST_SOURCE/parts/tls-host.c" -o host
run ./host "$TEST_LIBDIR/libobjc.so.4"
