#!/bin/bash
# Every process maps the library, so once stripped it stays under 700 KB.
#
# arch: x86_64
# debug: never (the limit is the release build's)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

library=$TEST_LIBDIR/libobjc.so.4

# src/sys/log.rs keeps Rust's DWARF reader out, by a means that a new std could defeat.
nm --demangle "$library" >symbols
if grep -m 3 -E 'gimli|addr2line|serde' symbols; then
    fail "the library has a DWARF reader or a JSON library in it"
fi
nm --dynamic "$library" >dynamic-symbols
if grep -w getcwd dynamic-symbols; then
    fail "the stand-in for getcwd is visible to other libraries"
fi

strip "$library" -o stripped
size=$(stat --format=%s stripped)
((size < 700000)) || fail "the stripped library has $size bytes; nm --size-sort shows where"
