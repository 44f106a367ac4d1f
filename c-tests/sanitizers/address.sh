#!/bin/bash
# AddressSanitizer and its leak check report nothing of the runtime's, and still see a lost object.
#
# debug: no (the checkers add nothing to a check of lock order)
# timeout: 300

# shellcheck source=c-tests/sanitizers/parts/checkers.sh
. "$TEST_SOURCE/parts/checkers.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" keeps-objects -fsanitize=address
    expect_verdicts "leaked in 1 allocation" ./program
done
