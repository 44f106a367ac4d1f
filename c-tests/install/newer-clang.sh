#!/bin/bash
# With our flags, Foundation's headers declare no __block ivar, which clang 23 rejects.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

# shellcheck disable=SC2162  # pkg-config escapes spaces with backslashes.
read -a flags <<<"$(PKG_CONFIG_PATH=$TEST_LIBDIR/pkgconfig pkg-config --cflags libobjc-foundation)"
printf '#import <Foundation/Foundation.h>\nBLOCK_SCOPE int variable;\n' |
    "$TEST_CLANG" "${flags[@]}" -x objective-c -E -P - >expanded
grep -q 'GSScheduledBlock _block;' expanded || fail "the ivar is gone, so the wrapper can go too"
# Programs that use Foundation's macro for their own variables still get __block.
expect_output '__attribute__((__blocks__(byref))) int variable;' grep -F '(byref)' expanded
