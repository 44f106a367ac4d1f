#!/bin/bash
# Changing a collection during for-in raises Foundation's exception, whoever wins the symbol.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" "$TEST_SOURCE/parts/mutation.m" -o program
for runtime in system path preload; do
    expect_output NSGenericException on "$runtime" ./program
done
