# shellcheck shell=bash
# script.sh, and helpers for tests of the Debian packages. None of them installs on this machine.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "packages are built from the host's tree"
[[ -f /etc/debian_version ]] || skip "this is not Debian"
checkout=$(realpath "$TEST_SOURCE/../..")

# build_packages FOLDER VERSION: packages the tree under test, with the scripts in $checkout.
build_packages() {
    "$checkout/mk/deb.sh" "$1" "$(dpkg --print-architecture)" "$2" "$TEST_TREE" \
        "$TEST_TREE/bin/objc-run"
}

# test_life_cycle RELEASE: runs life-cycle.sh in a new root of that release, which is thrown away.
test_life_cycle() {
    mkdir -p input
    build_packages input/old 1
    build_packages input/new 2
    cp -r "$TEST_SOURCE/parts/life-cycle.sh" "$TEST_SOURCE/../install/parts"/{cmake,greeter.m} input
    # shellcheck disable=SC2016  # mmdebstrap gives each hook the root as $1.
    mmdebstrap --variant=apt \
        --include=unar,gnustep-base-runtime,libgnustep-base-dev,clang-19,pkgconf,cmake,make,strace \
        --customize-hook='copy-in input /' --customize-hook='chroot "$1" bash /input/life-cycle.sh' \
        "$1" /dev/null
}
