#!/bin/bash
# objc-run refuses a set-id program, for which the loader would ignore the preloaded runtime.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

echo 'int main(void) { return 0; }' >main.c
compile c main.c -o program
chgrp "$(id -g)" program
chmod 6710 program
objc-run ./program || fail "a program that changes no id was refused"

# Any group but the real one will do: one of the user's others, or for root the unprivileged one.
group=$(id -G | tr ' ' '\n' | grep -vx -m 1 "$(id -g)" || echo 65534)
chgrp "$group" program || skip "this user has no second group"
chmod 2710 program
expect_failure 126 set-id objc-run ./program
