#!/bin/bash
# The example library hooks a method in a program that knows nothing of it.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" "$TEST_SOURCE/parts/shout.m" -o program
read -ra compiler <<<"$TEST_GCC"
read -ra flags <<<"$(gnustep-config --objc-flags) $(pkg-config --cflags libobjc)"
read -ra libraries <<<"$(pkg-config --libs libobjc)"
"${compiler[@]}" -shared "${flags[@]}" "$EXAMPLES/hook-uppercase.m" -o hook-uppercase.so \
    "${libraries[@]}" -lgnustep-base

expect_output $'LITERAL\nMUTABLE\nother' on preload ./program
export ALSO_PRELOAD=$PWD/hook-uppercase.so
for runtime in preload path; do
    expect_output $'LITERAL!\nMUTABLE!\nother' on "$runtime" ./program
done
