#!/bin/bash
# Images that hold the first release's start object keep running, and mix with newly linked ones.
# parts/released-start.c is that release's source, and must never change.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

parts=$TEST_SOURCE/parts
compile c -c -O2 -fPIC "-DKEEP_SCRIPT=\"$TEST_LIBDIR/libobjc-rs/keep.ld\"" "$parts/released-start.c"
compile apple -c -O2 -fPIC "$TEST_SUPPORT/TestRoot.m" \
    "$parts"/linked-{library,second,plugin,category,program}.m

# link released|current ARGUMENTS...
link() {
    if [[ $1 == released ]]; then
        compile apple "${@:2}" -L. "-Wl,-rpath,$PWD:$TEST_LIBDIR" "$TEST_GUARD" released-start.o \
            "$TEST_LIBDIR/libobjc.so.4"
    else
        build apple "${@:2}" -L. "-Wl,-rpath,$PWD"
    fi
}

for libraries in current released; do
    link "$libraries" -shared TestRoot.o linked-library.o -o libfirst.so
    link "$libraries" -shared linked-second.o -lfirst -o libsecond.so
    link "$libraries" -shared linked-plugin.o -lfirst -o plugin.so
    for program in current released; do
        echo "$libraries libraries, $program program"
        link "$program" linked-program.o linked-category.o -lfirst -o program
        expect_output ok run ./program ./plugin.so
    done
    build c "$parts/linked-client.c" -L. "-Wl,-rpath,$PWD,--no-as-needed" -lfirst -lsecond -o client
    expect_output ok run ./client
done
