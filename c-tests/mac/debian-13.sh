#!/bin/bash
# The Mac headers and additions work on Debian 13's Foundation too.
#
# arch: x86_64
# debug: no (the same programs run there on this machine's Foundation)

# shellcheck source=c-tests/foundation/parts/debian-13.sh
. "$TEST_SOURCE/../foundation/parts/debian-13.sh"

for source in annotations additions ../forwarding/invocation-of-block; do
    build_modern -D_GNU_SOURCE -DABI_FOUNDATION=1 -DABI_GNUSTEP=19 "-I$TEST_SUPPORT" \
        "$TEST_SOURCE/$source.m" "$TEST_GUARD" -o program
    ./program || fail "status $? from $source"
done
readelf -d program | grep -qF libgnustep-base.so.1.31 || fail "the programs were not built for 1.31"
