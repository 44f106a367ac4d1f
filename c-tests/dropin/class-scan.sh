#!/bin/bash
# An unmodified program can look for a class method without initializing the class, and can give
# another metaclass to a class that it has not used yet.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" "$TEST_SOURCE/parts/class-scan.m" -o program
for runtime in system path; do
    expect_output 'missing, 0 initialized; 2 2' on "$runtime" ./program
done
