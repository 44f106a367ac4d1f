#!/bin/bash
# Foundation's headers compile against ours, and a program built so runs.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

for compiler in "$TEST_GCC" "$TEST_CLANG -fobjc-runtime=gcc" "$TEST_OLD_CLANG -fobjc-runtime=gcc"; do
    build_stock "$compiler" "-I$TEST_TREE/include" "$TEST_SOURCE/parts/shout.m" -o program
    # gnustep-config's flags make the compiler list the headers that it read.
    grep -qF "$TEST_TREE/include/objc/runtime.h" program*.d || fail "$compiler used other headers"
    rm program*.d
    expect_output $'LITERAL\nMUTABLE\nother' on path ./program
done
