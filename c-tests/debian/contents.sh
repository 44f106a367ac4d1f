#!/bin/bash
# The three packages build, and none puts a library on the loader's path.
#
# debug: no (the packages hold the release build)
# timeout: 300

# shellcheck source=c-tests/debian/parts/packages.sh
. "$TEST_SOURCE/parts/packages.sh"

build_packages . 1
for name in libobjc-rs libobjc-rs-dev libobjc-rs-default; do
    dpkg-deb --extract "$name"_1_*.deb root
done
expect_output "" find root -name '*.so*' ! -name '*.py' ! -path 'root/usr/lib/libobjc-rs/*'
expect_output "" find root -xtype l
expect_output "$PWD/root/usr/lib/libobjc-rs/lib/libobjc.so.4" \
    root/usr/bin/objc-run printenv LD_PRELOAD
