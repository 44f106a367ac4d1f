#!/bin/bash
# A plain C program can dlopen a plug-in of any ABI that brings the runtime with it.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile c "$TEST_SOURCE/parts/host.c" -o host
for abi in apple gcc gnustep-1.9 gnustep-2.2; do
    build "$abi" -shared -fPIC "$TEST_SOURCE/parts/whole-plugin.m" "$TEST_SUPPORT/TestRoot.m" \
        -o plugin.so
    run ./host || fail "with a plug-in for $abi"
done
