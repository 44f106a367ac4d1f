#!/bin/bash
# pkg-config satisfies gnustep-make, which asks for libobjc2's version, and those who ask for ours.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

export PKG_CONFIG_LIBDIR=$TEST_LIBDIR/pkgconfig
for wanted in 'libobjc >= 2' 'libobjc >= 2.2' 'libobjc >= 0.1.0' 'libobjc-foundation >= 0.1.0'; do
    pkg-config --print-errors --exists "$wanted"
done
expect_output "$(pkg-config --modversion libobjc-foundation)" pkg-config --variable=release libobjc
