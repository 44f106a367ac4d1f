#!/bin/bash
# Preloaded, our blocks runtime wins over Foundation's, whose block methods still work.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_CLANG" -fobjc-runtime=gcc -fblocks "-I$TEST_TREE/include" \
    "$TEST_SOURCE/parts/blocks.m" "-L$TEST_LIBDIR" -o program
expect_output $'12 letters\napple fig pear\n2 and 100' on preload ./program
