#!/bin/bash
# deps.sh GROUP...: installs what is missing on Debian, and elsewhere names it.
# The groups are build, demo, test and lint. Each file in mk/deps/ may add to them, or define more.

set -euo pipefail

die() {
    echo "make: $*" >&2
    exit 1
}

missing=()
declare -A groups=()
later=()

# add_to GROUP FUNCTION: the function says, by calling `need` and `afterwards`, what GROUP needs.
add_to() {
    groups[$1]+=" $2"
}

# afterwards COMMAND...: runs the command once the packages are installed. It should return at once
# if its work is done already.
afterwards() {
    later+=("${*@Q}")
}

# need PACKAGE [TEST...]: the package is missing if the test fails; by default, if no command
# has its name. Trying the tool itself also finds one that was installed another way.
need() {
    local package=$1
    shift
    (($#)) || set -- command -v "$package"
    "$@" >/dev/null 2>&1 || missing+=("$package")
}

# compiles COMPILER LANGUAGE [FLAGS...]
compiles() {
    "$1" -x "$2" "${@:3}" -fsyntax-only /dev/null
}

has_foundation() {
    [[ -f $(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS)/Foundation/Foundation.h ]]
}

has_library() {
    [[ $("$1" "-print-file-name=$2") == /* ]]
}

group_build() {
    need gcc
    need libc6-dev compiles gcc c -include stdio.h
    need lld command -v ld.lld
}

group_demo() {
    command -v clang >/dev/null || need clang-19
}

group_test() {
    local package
    for package in python3 git g++ clang-14 clang-19 lld-19 cmake pkg-config valgrind gdb unar; do
        need "$package"
    done
    need binutils-gold command -v ld.gold
    need gobjc compiles gcc objective-c
    need gobjc++ compiles gcc objective-c++
    need libc++-14-dev compiles clang-14 c++ -stdlib=libc++ -include exception
    need libc++abi-14-dev has_library clang-14 libc++abi.so
    need gnustep-make command -v gnustep-config
    need libgnustep-base-dev has_foundation
    need gnustep-base-runtime command -v autogsdoc
    need steptalk command -v stexec
}

group_lint() {
    need shellcheck
    need cbindgen-web command -v cbindgen
    need python3-venv python3 -c 'import ensurepip'
}

for group in build demo test lint; do
    add_to "$group" "group_$group"
done
for file in mk/deps/*.sh; do
    # shellcheck disable=SC1090  # Each is checked by itself.
    source "$file"
done

wanted_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

is_new_enough() {
    printf '%s\n' "$wanted_rust" "$1" | sort --version-sort --check=quiet
}

has_rust() {
    local version
    version=$(rustc --version 2>/dev/null) && command -v "${CARGO:-cargo}" >/dev/null &&
        is_new_enough "${version#rustc }"
}

# Debian keeps a newer Rust for building browsers, under names that end in -web.
add_rust_packages() {
    local suffix version
    for suffix in '' -web; do
        version=$(LC_ALL=C apt-cache policy "rustc$suffix" | awk '/Candidate: [0-9]/ { print $2 }')
        if is_new_enough "$version"; then
            missing+=("rustc$suffix" "cargo$suffix" ca-certificates)
            return
        fi
    done
    die "no package has Rust $wanted_rust or later: install it with rustup"
}

apt_get() {
    local -a command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, install: $wanted"
        command=(sudo "${command[@]}")
    fi
    "${command[@]}"
}

for group; do
    [[ -v groups[$group] ]] || die "no group is named $group; there are: ${!groups[*]}"
    for function in ${groups[$group]}; do
        "$function"
    done
done
wanted=${missing[*]}
if ! has_rust; then
    rustc=$(command -v rustc) || true
    # A package would not help, as this one would still come first.
    [[ -z $rustc || $rustc -ef /usr/bin/rustc ]] ||
        die "Rust $wanted_rust or later is needed, with cargo: update $rustc"
    wanted+="${wanted:+ }rustc and cargo ($wanted_rust or later)"
fi

if [[ -n $wanted ]]; then
    [[ -f /etc/debian_version ]] || die "install what Debian calls: $wanted"
    echo "Installing $wanted"
    apt_get update
    has_rust || add_rust_packages
    apt_get install --yes --no-install-recommends --no-remove "${missing[@]}" ||
        die "could not install: ${missing[*]}"
fi
for step in "${later[@]}"; do
    eval "$step"
done
