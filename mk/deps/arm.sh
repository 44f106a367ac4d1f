# shellcheck shell=bash
# The groups aarch64 and armhf: what building and testing for that CPU needs. cross is both.

# need_cross TRIPLE DEBIAN_ARCH
need_cross() {
    need qemu-user command -v qemu-arm
    need "gcc-$1" command -v "$1-gcc"
    need "g++-$1" command -v "$1-g++"
    need "gobjc-$1" compiles "$1-gcc" objective-c
    need "libc6-dev-$2-cross" has_library "$1-gcc" crt1.o
    need gnustep-make command -v gnustep-config
    # It also brings the libraries that Debian's rustc needs, which mk/cross-cargo.sh may unpack.
    need clang-19
    afterwards mk/debian-root.sh "$2" bookworm "$2" \
        libgnustep-base-dev gnustep-base-runtime unar steptalk libstdc++-12-dev
}

group_aarch64() {
    need_cross aarch64-linux-gnu arm64
}

group_armhf() {
    need_cross arm-linux-gnueabihf armhf
}

add_to aarch64 group_aarch64
add_to armhf group_armhf
add_to cross "group_aarch64 group_armhf"
