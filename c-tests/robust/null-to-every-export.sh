#!/bin/bash
# Given nulls, every exported function returns or prints a fatal line. None crashes or hangs.
#
# timeout: 240

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# Only the unwinder calls a personality, and a super send's record is the compiler's own.
not_for_programs='_personality_v0$|^objc_msgSendSuper|^objc_msg_lookup_super$'
mapfile -t functions < <(
    readelf --wide --dyn-syms "$TEST_LIBDIR/libobjc.so.4" |
        awk '$4 == "FUNC" && $7 != "UND" { sub(/@.*/, "", $8); print $8 }' |
        grep -Ev "$not_for_programs"
)
((${#functions[@]} > 200)) || fail "found only ${#functions[@]} exported functions"

for abi in apple gnustep-2.2; do
    build "$abi" "$TEST_SOURCE/parts/call-with-null.m" "$TEST_SUPPORT/TestRoot.m" -o program
    run ./program "${functions[@]}" || fail "under $abi"
done
