# shellcheck shell=bash
# What building and testing for ARM needs.

group_cross() {
    need qemu-user command -v qemu-aarch64
    need gcc-aarch64-linux-gnu command -v aarch64-linux-gnu-gcc
    need g++-aarch64-linux-gnu command -v aarch64-linux-gnu-g++
    need gobjc-aarch64-linux-gnu compiles aarch64-linux-gnu-gcc objective-c
    need libc6-dev-arm64-cross has_library aarch64-linux-gnu-gcc crt1.o
}

add_to cross group_cross
