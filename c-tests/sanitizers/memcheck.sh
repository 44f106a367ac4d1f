#!/bin/bash
# memcheck's default leak check, with no suppressions, reports nothing of the runtime's, and still
# sees a lost object.
#
# debug: no (the checkers add nothing to a check of lock order)
# timeout: 300

# shellcheck source=c-tests/sanitizers/parts/checkers.sh
. "$TEST_SOURCE/parts/checkers.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" keeps-objects
    expect_verdicts "in 1 blocks are definitely lost" \
        valgrind --quiet --leak-check=full --error-exitcode=3 ./program
done
