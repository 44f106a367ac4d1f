#!/bin/bash
# Plain -lobjc is enough with GNU ld, gold and lld, for PIE and non-PIE programs, shared libraries
# and plug-ins, with and without --gc-sections.
#
# timeout: 180

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

parts=$TEST_SOURCE/parts

# clang drives every link, since a cross gcc cannot find lld.
link() {
    build apple "$@"
}

check_linker() {
    link "$@" -shared root.o library.o -o libshared.so
    link "$@" -shared plugin.o -L. -lshared -o plugin.so
    for kind in pie no-pie; do
        link "$@" "-$kind" "program-$kind.o" "category-$kind.o" -L. -lshared "-Wl,-rpath,$PWD" \
            -o program
        expect_output ok run ./program ./plugin.so
    done
}

for abi in apple gcc gnustep-2.2; do
    options=("$abi" -c -O2 -ffunction-sections -fdata-sections)
    compile "${options[@]}" -fPIC "$TEST_SUPPORT/TestRoot.m" -o root.o
    for name in library plugin; do
        compile "${options[@]}" -fPIC "$parts/linked-$name.m" -o "$name.o"
    done
    for name in program category; do
        compile "${options[@]}" -fPIE "$parts/linked-$name.m" -o "$name-pie.o"
        compile "${options[@]}" -fno-pic "$parts/linked-$name.m" -o "$name-no-pie.o"
    done

    for linker in bfd gold lld; do
        for collection in --no-gc-sections --gc-sections; do
            # lld discards sections that clang's own GNUstep start-up code refers to.
            [[ "$abi $linker $collection" != "gnustep-2.2 lld --gc-sections" ]] || continue
            echo "$abi $linker $collection"
            check_linker "-fuse-ld=$linker" "-Wl,$collection"
        done
    done
done
