#!/bin/bash
# The exported names, kinds and data sizes are those of exports.txt, and none is internal.
#
# debug: no (it runs no code of the library)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"
# shellcheck source=c-tests/surface/parts/symbols.sh
. "$TEST_SOURCE/parts/symbols.sh"

exports_of "$TEST_LIBDIR/libobjc.so.4" >actual

# Checked apart from the list, since rewriting that would accept a leak.
if grep -E '^(_ZN|_R[A-Z]|_*rust|__rdl_|__rg_|DW\.ref|_*runtime_|ffi_)' actual; then
    fail "internal symbols are exported"
fi
if grep -Ev ' (function|data [1-9][0-9]*)$' actual; then
    fail "these are neither plain functions nor data with a size"
fi

listed_for "$TEST_ARCH" "$TEST_SOURCE/exports.txt" >listed
diff -U0 listed actual || fail "the exports changed; if that is meant, run: make exports"

expect_output "" exports_of "$TEST_LIBDIR/libobjc.so.4.6"
