#!/bin/bash
# objc-run says why it cannot start a program, rather than run it on another runtime.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

expect_failure 2 PROGRAM objc-run
expect_failure 2 --unknown objc-run --unknown true
expect_failure 2 --profile objc-run --json true
expect_failure 2 --leaks objc-run --check --leaks true
expect_failure 2 --trace objc-run --trace= true
expect_failure 2 --trace=GLOB objc-run --trace '-[Person *]' true
expect_failure 127 --inspect=GLOB objc-run --inspect Person true
expect_failure 125 'cannot write no/folder' objc-run --output no/folder true

echo kept >report
expect_failure 127 'no-such-program: not found' objc-run --output report no-such-program
expect_output kept cat report
expect_failure 127 './absent: not found' objc-run ./absent
expect_failure 126 'not an executable file' objc-run ./report
expect_failure 126 'not an executable file' objc-run "$PWD"

echo '#!./absent' >script
chmod +x script
expect_failure 126 'interpreter was not found' objc-run ./script

echo 'int main(void) { return 0; }' >main.c
for kind in -static -static-pie; do
    compile c -fPIE "$kind" main.c -o static
    expect_failure 126 'statically linked' objc-run ./static
done
compile c main.c "-Wl,--dynamic-linker=$PWD/ld-musl.so.1" -o musl
expect_failure 126 "does not use glibc's loader" objc-run ./musl
compile c main.c -o foreign
# Byte 18 of an ELF header names the CPU, and 243 is RISC-V.
printf '\363' | dd of=foreign bs=1 seek=18 conv=notrunc status=none
expect_failure 126 'another CPU' objc-run ./foreign

mkdir copy
cp -a "$TEST_TREE/bin" copy
expect_failure 125 "cannot read $PWD/copy/lib/libobjc.so.4" copy/bin/objc-run true
cp -a "$TEST_LIBDIR" copy
mv copy a:colon
expect_failure 125 "cannot preload from '$PWD/a:colon/lib'" ./a:colon/bin/objc-run true
