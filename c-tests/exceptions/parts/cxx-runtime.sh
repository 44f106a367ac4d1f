# shellcheck shell=bash

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# test_with_cxx_runtime "COMPILE FLAGS" LINK FLAGS...: runs the C++ tests of this topic.
test_with_cxx_runtime() {
    local abi name
    local -a flags
    read -ra flags <<<"-O1 $1"
    shift
    compile apple "${flags[@]}" -std=gnu++17 -c "$TEST_SOURCE/parts/plain-cxx.cc"
    for abi in apple gnustep-2.0; do
        compile "$abi" -c "$TEST_SUPPORT/TestRoot.m"
        for name in objcxx objcxx-uncaught; do
            build "$abi" "${flags[@]}" -std=gnu++17 "$TEST_SOURCE/$name.mm" TestRoot.o -o program "$@"
            run ./program || fail "$name under $abi"
        done
        build "$abi" "$TEST_SOURCE/cxx-frames.m" plain-cxx.o TestRoot.o -o program "$@"
        run ./program || fail "cxx-frames under $abi"
    done
}
