# shellcheck shell=bash
# script.sh, and helpers for tests that run a program under a checker.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "the checkers do not run under emulation"

# shellcheck disable=SC2034  # For the scripts that source this one.
ABIS=(apple gcc gnustep-2.2 ${TEST_FULL:+gnustep-1.9})

# build_part ABI NAME FLAGS...: builds parts/NAME.m, on TestRoot, as ./program.
build_part() {
    local -a flags=(-gdwarf-4)
    [[ $1 == gcc ]] || flags+=(-fblocks)
    echo "$*"
    build "$1" "${flags[@]}" "${@:3}" "$TEST_SOURCE/parts/$2.m" "$TEST_SUPPORT/TestRoot.m" -o program
}

# expect_verdicts REGEX COMMAND...: the command is silent, and with an argument reports its fault.
expect_verdicts() {
    if ! "${@:2}" 2>report || [[ -s report ]]; then
        fail "a correct program was reported: $(<report)"
    fi
    if "${@:2}" fault 2>report || ! grep -qE "$1" report; then
        fail "the fault was missed: $(<report)"
    fi
}
