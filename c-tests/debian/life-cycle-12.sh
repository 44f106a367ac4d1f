#!/bin/bash
# On Debian 12, programs work after every step of the packages' life, even one that is cut short.
#
# mode: full
# debug: no (the packages hold the release build)
# timeout: 3600

# shellcheck source=c-tests/debian/parts/packages.sh
. "$TEST_SOURCE/parts/packages.sh"

test_life_cycle bookworm
