#!/bin/bash
# A gnustep-make project links against an install, given pkg-config's flags.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

prefix=$PWD/prefix
project_make install "PREFIX=$prefix"
cp "$TEST_SOURCE"/parts/gnustep/* .
PKG_CONFIG_PATH=$prefix/lib/pkgconfig make
grep -rqF --include='*.d' "$prefix/include/objc/runtime.h" obj || fail "other headers were used"
expect_runtime "$prefix/lib" obj/shout
expect_output HELLO obj/shout
