# shellcheck shell=bash
# Helpers for tests that need build commands of their own. Such a test begins with:
#     # shellcheck source=c-tests/support/script.sh
#     . "$TEST_SUPPORT/script.sh"

set -euo pipefail

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# compile ABI ARGUMENTS...: runs the compiler, with this tree's headers and warnings as errors.
# ABI is apple, gcc, gcc-clang, gnustep-1.9, gnustep-2.0, gnustep-2.2, or c for plain C.
compile() {
    local abi=$1 driver=$TEST_CLANG version
    local -a command flags=()
    shift
    case $abi in
        apple) flags=(-fobjc-runtime=macosx-10.15 -DABI_APPLE=1) ;;
        gcc) driver=$TEST_GCC flags=(-DABI_GCC=1) ;;
        gcc-clang) flags=(-fobjc-runtime=gcc -DABI_GCC=1) ;;
        gnustep-*)
            version=${abi#gnustep-}
            flags=("-fobjc-runtime=$abi" "-DABI_GNUSTEP=${version/./}")
            ;;
        c) driver=$TEST_GCC ;;
        *) fail "unknown ABI: $abi" ;;
    esac
    [[ $abi == c ]] || flags+=(-fobjc-exceptions)
    if [[ $driver == "$TEST_GCC" ]]; then
        flags+=(-std=gnu11)
    else
        # The same flags serve for compiling and for linking alone.
        flags+=(-Qunused-arguments)
    fi
    read -ra command <<<"$driver"
    command+=("${flags[@]}" -Wall -Wextra -Werror -D_GNU_SOURCE -pthread -fexceptions
        "-I$TEST_TREE/include" "-I$TEST_SUPPORT" "$@")
    "${command[@]}" || fail "failed: ${command[*]}"
}

# build ABI ARGUMENTS...: as compile, and links the runtime and the check that it is ours.
build() {
    compile "$@" "$TEST_GUARD" "-L$TEST_TREE/lib" "-Wl,-rpath,$TEST_TREE/lib" -lobjc
}

# run [NAME=VALUE...] PROGRAM ARGUMENTS...: runs a program of the CPU under test. The settings
# reach the program but not the emulator, and a bare name is that of one of Debian's programs.
run() {
    local -a emulator
    if [[ -z $TEST_EMULATOR ]]; then
        env "$@"
        return
    fi
    read -ra emulator <<<"$TEST_EMULATOR"
    while [[ $1 == [A-Z]*=* ]]; do
        emulator+=(-E "$1")
        shift
    done
    [[ $1 == */* || $1 == -* ]] || set -- "$TEST_ROOT/usr/bin/$1" "${@:2}"
    "${emulator[@]}" "$@"
}

# expect_output TEXT COMMAND...: the command must succeed and print exactly this. A command
# that starts with ./ is a program of the CPU under test.
expect_output() {
    local expected=$1 actual
    shift
    [[ $1 != ./* ]] || set -- run "$@"
    actual=$("$@") || fail "status $? from: $*"
    [[ $actual == "$expected" ]] || fail "$* printed '$actual', expected '$expected'"
}
