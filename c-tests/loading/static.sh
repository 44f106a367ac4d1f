#!/bin/bash
# pkg-config --static gives what a static link needs, under every ABI and with every linker.
#
# debug: no (it tests how programs are built)
# timeout: 900

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

tests=$TEST_SOURCE/..
# shellcheck disable=SC2162  # pkg-config escapes spaces with backslashes.
read -a libraries <<<"$(PKG_CONFIG_PATH=$TEST_LIBDIR/pkgconfig pkg-config --static --libs libobjc)"

# check ABI ARGUMENTS...: links with the root class and runs the program, which needs no libobjc.
check() {
    echo "$*"
    compile "$@" TestRoot.o -o program
    ! readelf --dynamic program | grep 'NEEDED.*libobjc' || fail "the shared library was linked"
    run ./program
}

abis=(apple gcc gnustep-1.9 gnustep-2.2)
linkers=(bfd gold lld mold)
for index in "${!abis[@]}"; do
    abi=${abis[index]}
    compile "$abi" -c -fPIE "$TEST_SUPPORT/TestRoot.m" "$tests/exceptions/nesting.m"
    # clang drives the links, since a cross gcc cannot find lld or mold.
    for linker in "${linkers[index]}" ${TEST_FULL:+"${linkers[@]}"}; do
        check apple "-fuse-ld=$linker" -static -Wl,--gc-sections nesting.o "${libraries[@]}"
    done
    [[ $abi == apple || -n ${TEST_FULL:-} ]] || continue
    # glibc cannot start a static PIE that has an rpath, and has none on 32-bit ARM.
    [[ $TEST_ARCH == armhf ]] || check apple -static-pie nesting.o "-L$TEST_LIBDIR" -lobjc
    check apple nesting.o -Wl,-Bstatic "${libraries[@]}" -Wl,-Bdynamic
    [[ $abi != gcc ]] || continue
    check "$abi" -static "$tests/exceptions/objcxx.mm" "${libraries[@]}" -lstdc++ -lm
    # Block IMPs map code from the file that holds the runtime.
    check "$abi" -static -fblocks "$TEST_SOURCE/parts/block-imp.m" "${libraries[@]}"
done

# Nothing of Rust's may clash with the names in another static library.
nm --extern-only --defined-only --format=just-symbols "$TEST_LIBDIR/libobjc-rs/runtime.a" | sort >static
nm --dynamic --defined-only --format=just-symbols "$TEST_LIBDIR/libobjc.so.4" |
    grep -Ev '^__(start|stop)_' | sort | diff - static
