#!/bin/bash
# A constructor function in ARC code can use a class that gcc built into the same program.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

read -ra gcc <<<"$TEST_GCC $(gnustep-config --objc-flags)"
"${gcc[@]}" -std=gnu11 -c "$TEST_SOURCE/parts/shape.m"
build_modern "$TEST_SOURCE/parts/square.m" shape.o "$TEST_GUARD" -o program
expect_output 's 2.5 5/1234/99 7 square' ./program
