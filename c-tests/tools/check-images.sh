#!/bin/bash
# objc-run --check names the ABI of each image and what it would bind to, and runs none of them.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/check.sh
. "$TEST_SOURCE/parts/check.sh"

cat >tattle.c <<'END'
#include <stdio.h>
__attribute__((constructor)) static void tattle(void) { fopen("ran", "w"); }
END
compile c -fPIC -c tattle.c

libraries=()
for abi in apple gcc gcc-clang gnustep-1.9 gnustep-2.2; do
    root_class "Root_${abi//[-.]/_}" >"$abi.m"
    compile "$abi" -w -fPIC -c "$abi.m"
    # lld leaves zeros where relocations will write, and the stripped file names no module.
    compile apple -shared -s -fuse-ld=lld "$abi.o" tattle.o "-L$TEST_LIBDIR" -lobjc -o "lib$abi.so"
    libraries+=("-l$abi")
done
name=$'odd "name"\t\xc3\xa9'
build c main.c tattle.o -L. -Wl,--no-as-needed "${libraries[@]}" "-Wl,-rpath,$PWD" -o "$name"

expect_findings 0 "./$name" tagged-pointers
expect_reported "GNUstep 1 ABI   $PWD/libgnustep-1.9.so"
expect_reported "Runtime:          $TEST_LIBDIR/libobjc.so.4"
expect_reported 'odd "name"\t'
expect_output "[['Apple'], ['GCC'], ['GCC'], ['GNUstep 1'], ['GNUstep 2']]" \
    from_json "./$name" '[image["abis"] for image in it["images"] if image["abis"]]'
expect_output "./$name True None $TEST_LIBDIR/libobjc.so.4" \
    from_json "./$name" 'it["program"], it["ok"], it["foundation"], it["blocks_runtime"]'

# Two ABIs in one executable, which is not position-independent.
build c -no-pie main.c gcc.o gnustep-1.9.o -o both
expect_output "['GCC', 'GNUstep 1']" from_json ./both 'it["images"][0]["abis"]'

expect_findings 0 libapple.so

# The loader that a file names, and its audit library, are code of its own choosing.
compile c -static main.c tattle.o -o ld-linux.so
compile c main.c "-Wl,--dynamic-linker=$PWD/ld-linux.so" -o own-loader
expect_findings 0 ./own-loader
compile c main.c "-Wl,--audit=$PWD/libgcc.so" -o audited
expect_failure 125 'audit library' objc-run --check ./audited

[[ ! -e ran ]] || fail "the check ran a constructor"
