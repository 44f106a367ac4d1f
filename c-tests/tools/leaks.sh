#!/bin/bash
# --leaks counts the objects that are alive at exit, and not those kept as zombies.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

expected="\
objc[pid]: 3 objects alive at exit
           2  Counter
           1  LoudCounter"
for abi in "${ABIS[@]}"; do
    build_part "$abi" counter
    expect_output "$expected" report objc-run --leaks ./counter
    expect_output "$expected" report objc-run --leaks --zombies ./counter
done
