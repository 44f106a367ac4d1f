#!/bin/bash
# The size and alignment read from an encoding are the compiler's, for random C types.
#
# debug: no (reading an encoding takes no lock)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# compare ABI FLAVOUR SEED
compare() {
    python3 "$TEST_SOURCE/parts/generate-types.py" "$2" "$3" 1500 >types.m
    build "$1" types.m -o types
    run ./types || fail "under $1, with the types from: generate-types.py $2 $3 1500"
}

compare gcc gcc 1
compare gcc-clang clang-gnu 2
compare gnustep-2.2 clang-gnu 3
compare apple clang-apple 4
