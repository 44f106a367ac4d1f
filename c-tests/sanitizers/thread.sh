#!/bin/bash
# ThreadSanitizer sees +initialize, @synchronized, atomic properties and associations, and the last
# release as ordering.
#
# debug: no (the checkers add nothing to a check of lock order)
# timeout: 300

# shellcheck source=c-tests/sanitizers/parts/checkers.sh
. "$TEST_SOURCE/parts/checkers.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" ordered -fsanitize=thread
    # The sanitizer cannot start where the kernel randomises many bits of each address.
    expect_verdicts "data race" setarch --addr-no-randomize ./program
done
