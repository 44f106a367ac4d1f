#!/bin/bash
# An Apple-ABI library linked without -lobjc has no start object. It must work, or say what it lacks.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile apple -shared -fPIC "$TEST_SOURCE/parts/unlinked.m" -o libunlinked.so
build c "$TEST_SOURCE/parts/unlinked-user.c" -o opens -Wl,--no-as-needed
build c "$TEST_SOURCE/parts/unlinked-user.c" -o linked -Wl,--no-as-needed ./libunlinked.so

for program in linked opens; do
    if output=$(run "./$program" 2>errors); then
        [[ $output == 42 ]] || fail "$program printed '$output'"
    else
        grep -q '^objc\[.*-lobjc' errors || fail "$program does not name -lobjc: $(cat errors)"
    fi
done
