#!/bin/bash
# Runs a cargo that can build for aarch64, fetching its standard library or a toolchain if need be.

set -euo pipefail

target=aarch64-unknown-linux-gnu
version=1.94.0
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs/rust-$version
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc
export AR_aarch64_unknown_linux_gnu=aarch64-linux-gnu-ar

has_target() {
    local folder
    folder=$("$1" --print target-libdir --target "$target" 2>/dev/null) && [[ -d $folder ]]
}

if has_target rustc; then
    exec "${CARGO:-cargo}" "$@"
fi

if ! has_target "$toolchain/bin/rustc"; then
    if command -v rustup >/dev/null && rustup target add "$target" && has_target rustc; then
        exec "${CARGO:-cargo}" "$@"
    fi
    if ! command -v micromamba >/dev/null; then
        echo "make: Rust for $target is missing; rustup or micromamba is needed to fetch it" >&2
        exit 1
    fi
    echo "Fetching Rust $version for $target into $toolchain" >&2
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
        "rust=$version" "rust-std-$target=$version" >&2
fi
RUSTC=$toolchain/bin/rustc exec "$toolchain/bin/cargo" "$@"
