#!/bin/bash
# lintian has no error or warning, and the build fails if an installed file is in no package.
#
# mode: full
# debug: no (the packages hold the release build)
# timeout: 600

# shellcheck source=c-tests/debian/parts/packages.sh
. "$TEST_SOURCE/parts/packages.sh"

build_packages . 1
lintian --fail-on error,warning ./*.deb

mkdir source
ln -s "$checkout"/* source
rm source/mk
cp -r "$checkout/mk" source
# shellcheck disable=SC2016  # mk/tree.sh expands the variable.
echo 'place 644 "$libdir/stray" echo' >source/mk/tree/stray.sh
if checkout=$PWD/source build_packages . 2 2>errors; then
    fail "a file was left out in silence"
fi
grep -q 'stray exists in debian/tmp but is not installed' errors || fail "$(<errors)"
