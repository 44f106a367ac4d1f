#!/bin/bash
# A program linked against libobjc2, whose SONAME is libobjc.so.4.6, runs on ours without
# relinking, and meets GNUstep's dialect even if it is plain C.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

parts=$TEST_SOURCE/parts

# check OBJECTS...: links them against a stand-in for libobjc2, whose functions only trap.
check() {
    nm --undefined-only "$@" |
        awk '$2 ~ /^(_*objc|__gnustep|class|object|sel)_/ { print $2 }' | sort -u >wanted
    nm --defined-only "$@" | awk '{ print $3 }' | sort -u >own
    comm -23 wanted own | sed 's/.*/void &(void) { __builtin_trap(); }/' >stand-in.c
    mkdir -p old
    compile c -shared -fPIC stand-in.c -Wl,-soname,libobjc.so.4.6 -o old/libobjc.so.4.6
    compile c "$@" "$TEST_GUARD" old/libobjc.so.4.6 "-Wl,--enable-new-dtags,-rpath,$PWD/old" -o program

    local -a emulator preload=(env "LD_PRELOAD=$TEST_LIBDIR/libobjc.so.4.6")
    read -ra emulator <<<"$TEST_EMULATOR"
    # The emulator itself must not be given a library of the other CPU.
    ((${#emulator[@]} == 0)) || preload=("${emulator[@]}" -E "${preload[1]}")
    expect_output ok "${preload[@]}" ./program
    LD_LIBRARY_PATH=$TEST_LIBDIR expect_output ok run ./program
}

for abi in gnustep-1.9 gnustep-2.0 gnustep-2.2; do
    echo "$abi"
    compile "$abi" -c -fPIC "$TEST_SUPPORT/TestRoot.m"
    compile "$abi" -c -fPIC -fobjc-arc "$parts/old-program.m"
    check TestRoot.o old-program.o
done

echo "plain C"
compile c -c "$parts/old-client.c"
check old-client.o
