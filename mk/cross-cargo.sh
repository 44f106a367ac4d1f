#!/bin/bash
# Runs cargo with these arguments, which include `--target TRIPLE` for one of the ARM CPUs. If
# Rust's standard library for it is missing, rustup fetches it, or else Debian's Rust is unpacked.

set -euo pipefail

[[ " $* " =~ \ --target[\ =]([^ ]+) ]] || {
    echo "usage: cross-cargo.sh COMMAND --target TRIPLE [ARGUMENTS...]" >&2
    exit 2
}
target=${BASH_REMATCH[1]}
gnu_triple=${target/-unknown/}
gnu_triple=${gnu_triple/armv7/arm}
variable=${target//-/_}
export "CARGO_TARGET_${variable^^}_LINKER=$gnu_triple-gcc"
export "CARGO_TARGET_${variable^^}_RUNNER=qemu-${gnu_triple%%-*} -L /usr/$gnu_triple"
export "CC_$variable=$gnu_triple-gcc" "AR_$variable=$gnu_triple-ar"

has_target() {
    local folder
    folder=$("${RUSTC:-rustc}" --print target-libdir --target "$target") && [[ -d $folder ]]
}

# dependency PACKAGE PREFIX: the package that it depends on whose name starts so.
dependency() {
    LC_ALL=C apt-cache depends "$1" | sed -n "s/^ *Depends: \($2.*\)/\1/p"
}

# Only the compiler that built a standard library can use it, so the compiler is unpacked too.
use_debians_rust() {
    local release library root
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    if ! library=$(dependency libstd-rust-web-dev libstd-rust) || [[ -z $library ]]; then
        echo "make: Rust for $target is missing: add it with rustup" >&2
        exit 1
    fi
    root=$("$(dirname "$0")/debian-root.sh" --alone rust-arm "$release" \
        "$(dpkg --print-architecture)" rustc-web "$library" "$(dependency "$library" libllvm)" \
        libstd-rust-web-dev{,:armhf,:arm64})
    export RUSTC=$root/usr/bin/rustc
    LD_LIBRARY_PATH=$root/usr/lib/$(gcc -dumpmachine)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export LD_LIBRARY_PATH
}

has_target || { rustup target add "$target" && has_target; } || use_debians_rust
exec "${CARGO:-cargo}" "$@"
