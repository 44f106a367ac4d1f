#!/bin/bash
# A set-id program ignores the runtime's environment switches.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "an emulated program cannot be set-id"

build apple "$TEST_SOURCE/parts/loads.m" -o program
export OBJC_PRINT_LOAD_METHODS=YES
expect_output ordinary ./program 2>report
grep -q Loaded report || fail "the switch has no effect on an ordinary program"

# Any group but the real one will do: one of the user's others, or for root the unprivileged one.
group=$(id -G | tr ' ' '\n' | grep -vx -m 1 "$(id -g)" || echo 65534)
chgrp "$group" program || skip "this user has no second group"
chmod 2710 program
kind=$(./program 2>report)
[[ $kind == set-id ]] || skip "set-id has no effect in $PWD"
[[ ! -s report ]] || fail "the set-id program printed: $(cat report)"
