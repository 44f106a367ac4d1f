#!/bin/bash
# ARC code finds the ivars of a class that gcc built at their true offsets, however it is linked.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

parts=$TEST_SOURCE/parts
expected='s 2.5 5/1234/99 7 square'
shape=(-L. -lshape "-Wl,-rpath,$PWD")
read -ra clang <<<"$TEST_CLANG"
read -ra cflags <<<"$(pkg-config --cflags libobjc-foundation)"

build_stock "$TEST_GCC" -shared -fPIC "$parts/shape.m" -s -o libshape.so
"${clang[@]}" "${cflags[@]}" -O2 -fPIC -fvisibility=hidden -c "$parts/square.m"
compile c "$parts/host.c" -o host

# program LINKER_FLAGS...
program() {
    build_modern -Qunused-arguments "$@" "${shape[@]}" "$TEST_GUARD" -o program
    expect_output "$expected" run ./program
}

# plugin LINKER_FLAGS...
plugin() {
    build_modern -Qunused-arguments -shared "$@" "${shape[@]}" -o plugin.so
    run ./host ./plugin.so
}

program square.o -s -Wl,--gc-sections,--as-needed
expect_output "$expected" plugin square.o -s 2>errors
[[ ! -s errors ]] || fail "$(<errors)"

# A version script hides the offsets' symbols, which then have to come from the file.
echo '{ global: main; local: *; };' >hiding.map
echo '{ global: main; __objc_ivar_offset_*; local: *; };' >showing.map
expect_output "$expected" plugin square.o -Wl,--version-script=hiding.map
expect_output "$expected" plugin square.o -Wl,--version-script=showing.map -s
if plugin square.o -Wl,--version-script=hiding.map -s 2>errors; then
    fail "a plug-in ran without its ivar offsets"
fi
# shellcheck disable=SC2016  # The backquotes are the message's.
grep -qF 'add `__objc_ivar_offset_*;`' errors || fail "$(<errors)"

# So does --exclude-libs, for the code of a static library.
"${clang[@]}" "${cflags[@]}" -fPIC -Dmain=square_main -c "$parts/square.m" -o member.o
ar rc libsquare.a member.o
echo 'int square_main(void); int main(void) { return square_main(); }' >entry.c
excluding=(-fPIC entry.c libsquare.a "-Wl,--exclude-libs,ALL")
expect_output "$expected" plugin "${excluding[@]}"
if plugin "${excluding[@]}" -s 2>errors; then
    fail "a plug-in ran without the ivar offsets of its static library"
fi
grep -qF -- --exclude-libs errors || fail "$(<errors)"

# Code that extends no class may still use a public ivar, so it is warned.
echo '#import "shape.h"
double width(Shape *shape) { return shape->_width + [shape hash]; }
int main(void) { return 0; }' >public.m
plugin "-I$parts" -fPIC public.m -Wl,--version-script=hiding.map -s 2>errors
grep -qF 'hides its ivar offsets' errors || fail "no warning: $(<errors)"

# Without ARC, clang refers to a symbol that gcc does not define. GCC's ABI needs none.
"${clang[@]}" "${cflags[@]}" -fno-objc-arc -fobjc-runtime=gcc -fPIC -c "$parts/square.m" -o manual.o
program manual.o

# The flags of the first release export nothing, and let constructor functions run too early.
"${clang[@]}" "${cflags[@]}" -c "$parts/square.m" -o released.o -DMAKE_IN_MAIN
released=(released.o "${shape[@]}" "-L$TEST_LIBDIR" "-Wl,-rpath,$TEST_LIBDIR" -lobjc -lgnustep-base)
"${clang[@]}" "${released[@]}" -o released
expect_output "$expected" run ./released 2>errors
[[ ! -s errors ]] || fail "$(<errors)"
"${clang[@]}" "${released[@]}" -s -o released
if run ./released >output 2>errors && [[ $(<output) == "$expected" ]]; then
    fail "a stripped program found its ivars, so the warning is needless"
fi
grep -q 'is stripped, .* inherits from Shape' errors || fail "no warning: $(<errors)"

[[ ${TEST_FULL:-} == 1 && -z $TEST_EMULATOR ]] || exit 0
for linker in gold lld; do
    program square.o -s "-fuse-ld=$linker" -Wl,--gc-sections,--as-needed
    program square.o -s "-fuse-ld=$linker" -no-pie
    expect_output "$expected" plugin square.o -s "-fuse-ld=$linker" -Wl,-Bsymbolic
done
# lld 19 crashes on ARC code that was optimised before the link.
for lto in -flto -flto=thin; do
    program "$parts/square.m" -s -fuse-ld=lld "$lto" -Wl,--lto-O2
    expect_output "$expected" plugin "$parts/square.m" -fPIC -s -fuse-ld=lld "$lto" -Wl,--lto-O2
done
if plugin "$parts/square.m" -fPIC -fuse-ld=lld -flto -Wl,--lto-O2,--version-script=hiding.map 2>errors; then
    fail "a plug-in ran with its ivar offsets optimised away"
fi
grep -qF 'hides the symbols' errors || fail "$(<errors)"
