#!/bin/bash
# --leaks and --zombies say so when objects cannot be seen, rather than report nothing.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

why="the runtime sees only those that it allocates, or that pass through object_setClass"
for abi in "${ABIS[@]}"; do
    build_part "$abi" unseen
    for option in --leaks --zombies; do
        expect_output "objc[pid]: no objects were seen: $why" report objc-run "$option" ./unseen
    done
    some="objc[pid]: no objects of root class Homemade were seen: $why"
    expect_output "$some" report objc-run --zombies ./unseen both
    expect_output "objc[pid]: 1 object alive at exit
           1  TestRoot
$some" report objc-run --leaks ./unseen both
done
