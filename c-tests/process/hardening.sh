#!/bin/bash
# The libraries have full RELRO, ask for no executable stack, and need no C++ runtime.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

for library in "$TEST_LIBDIR"/libobjc.so.4 "$TEST_LIBDIR"/libobjc.so.4.6; do
    readelf --wide --program-headers --dynamic "$library" >headers
    grep -Eq 'GNU_STACK.* RW +0' headers || fail "$library asks for an executable stack"
    grep -q GNU_RELRO headers || fail "$library has no RELRO segment"
    grep -Eq 'FLAGS.*NOW' headers || fail "$library is bound lazily"
    if grep NEEDED headers | grep -Ev '\[(libc|libgcc_s|libobjc|ld-linux[^.]*)\.so'; then
        fail "$library needs more than libc and libgcc_s"
    fi
done
