#!/bin/bash
# The packages cross-build for both ARM CPUs, pass lintian, and hold an objc-run for that CPU.
#
# mode: full
# debug: no (the packages hold the release build)
# timeout: 3600

# shellcheck source=c-tests/debian/parts/packages.sh
. "$TEST_SOURCE/parts/packages.sh"

for pair in arm64:aarch64 armhf:arm; do
    arch=${pair%:*} cpu=${pair#*:}
    root=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs/roots/$arch
    env -u MAKEFLAGS make -C "$checkout" deb "DEB_ARCH=$arch" "DEB_FOLDER=$PWD/$arch"
    lintian --fail-on error,warning "$arch"/*.deb
    needs=$(dpkg-deb --field "$arch"/libobjc-rs_*.deb Depends)
    [[ $needs =~ ^libc6(:$arch)?\ \([^\)]*\),\ libgcc-s1$ ]] || fail "for $arch it needs $needs"
    for package in "$arch"/*.deb; do
        dpkg-deb --extract "$package" "$arch/root"
    done
    expect_output "" find "$arch/root" -xtype l
    status=0
    "qemu-$cpu" -L "$root" "$arch/root/usr/bin/objc-run" --check "$TEST_TREE/bin/objc-run" >report ||
        status=$?
    if ((status != 1)) || ! grep -q other-cpu report; then
        fail "objc-run for $arch ended with $status, and printed: $(<report)"
    fi
done
