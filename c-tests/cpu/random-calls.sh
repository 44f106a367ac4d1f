#!/bin/bash
# NSInvocation places values as the compiler does, for random signatures.
#
# debug: no (it takes no lock that other tests of forwarding do not)
# timeout: 240

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# compare SEED COUNT FLAGS...
compare() {
    python3 "$TEST_SOURCE/parts/generate-calls.py" "$1" "$2" >calls.m
    build apple calls.m "${@:3}" -o calls
    run ./calls || fail "with ${*:3}, and the calls from: generate-calls.py $1 $2"
}

# Only optimised methods rely on the caller to widen a narrow argument.
compare 1 40 -O1
if [[ -n ${TEST_FULL:-} ]]; then
    compare 2 400 -O0
    compare 3 200 -O1
fi
