#!/bin/bash
# A program's own class takes over the name of a built-in one, with no warning.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

for abi in apple gcc gnustep-2.0; do
    build "$abi" "$TEST_SOURCE/parts/own-proxy.m" -o program
    output=$(run ./program 2>&1) || fail "$abi: $output"
    [[ $output == 7 ]] || fail "$abi: $output"
done
