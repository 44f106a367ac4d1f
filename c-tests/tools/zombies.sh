#!/bin/bash
# --zombies stops a message to a freed object, with its class, the selector and a backtrace.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" counter -rdynamic
    expect_output "" report objc-run --zombies ./counter
    expect_failure 134 "-[Counter tick]: message sent to deallocated instance 0x" \
        objc-run --zombies ./counter use-freed
    grep -qF 'counter(main+' errors || fail "the backtrace lacks the sender: $(<errors)"
done
