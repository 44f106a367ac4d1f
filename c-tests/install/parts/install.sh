# shellcheck shell=bash
# script.sh, and helpers for tests that install the tree under test into their scratch folder.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "installs are tested for the host's CPU only"
[[ -x $TEST_TREE/bin/objc-run ]] || fail "$TEST_TREE has no objc-run: run make"

# Settings given to `make check` must not steer these installs.
unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR LIBDIR PREFIX
checkout=$(realpath "$TEST_SOURCE/../..")

# project_make ARGUMENTS...: runs the Makefile in $checkout, which then builds nothing.
project_make() {
    make --silent -C "$checkout" "FROM=$TEST_TREE" "$@"
}

# expect_runtime LIBDIR PROGRAM: unaided, the loader gives the program the runtime in LIBDIR.
expect_runtime() {
    local libraries
    libraries=$(ldd "$2")
    [[ $libraries == *"libobjc.so.4 => $1/libobjc.so.4 "* ]] || fail "$2 loads: $libraries"
}

# expect_usable PREFIX LIBDIR: a program builds with pkg-config's flags alone, and runs.
expect_usable() {
    local linker
    local -a flags
    # shellcheck disable=SC2162  # pkg-config escapes spaces with backslashes.
    read -a flags <<<"$(PKG_CONFIG_PATH=$2/pkgconfig pkg-config --cflags --libs libobjc)"
    for linker in bfd gold lld mold; do
        "$TEST_CLANG" -fobjc-runtime=macosx-10.15 -MD "$TEST_SOURCE/parts/greeter.m" -o greeter \
            "-fuse-ld=$linker" -Wl,--gc-sections "${flags[@]}"
        expect_runtime "$2" greeter
        expect_output "Greeter is loaded" ./greeter
    done
    grep -qF "${1// /\\ }/include/objc/runtime.h" greeter.d || fail "other headers were used"
}
