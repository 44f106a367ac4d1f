#!/bin/bash
# Each library has the SONAME of the runtime that it replaces, and needs only what all programs have.
#
# debug: no (it runs no code of the library)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# entries TAG LIBRARY: the values of that tag in the dynamic section, less the C library's.
entries() {
    LC_ALL=C readelf --wide --dynamic "$TEST_LIBDIR/$2" | sed -En "s/.*\(($1)\).*\[(.*)\]/\2/p" |
        sed -E '/^(libc\.so\.6|libgcc_s\.so\.1|ld-linux-.*)$/d'
}

expect_output libobjc.so.4 entries SONAME libobjc.so.4
expect_output "" entries 'NEEDED|RPATH|RUNPATH' libobjc.so.4

expect_output libobjc.so.4.6 entries SONAME libobjc.so.4.6
expect_output libobjc.so.4 entries NEEDED libobjc.so.4.6
expect_output "\$ORIGIN" entries RUNPATH libobjc.so.4.6
