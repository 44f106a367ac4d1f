#!/bin/bash
# Apple-ABI code is registered however its objects reach the linker, and before any of it can run.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

parts=$TEST_SOURCE/parts
compile apple -c -O2 "$TEST_SUPPORT/TestRoot.m" "$parts"/linked-{library,category,program}.m
objects=(TestRoot.o linked-library.o linked-category.o linked-program.o)

check() {
    echo "$*"
    build apple "$@" -o program
    expect_output ok run ./program
}

ar rcs libparts.a TestRoot.o linked-library.o linked-category.o

for linker in bfd gold lld mold; do
    use=-fuse-ld=$linker
    # Here -lobjc comes before the objects, and again after them.
    check "$use" -lobjc "${objects[@]}"
    check "$use" -s -Wl,--as-needed,-z,relro,-z,now "${objects[@]}"
    check "$use" linked-program.o -Wl,--whole-archive libparts.a -Wl,--no-whole-archive
done

echo "a library's constructor runs the program's code"
build c -shared -fPIC "$parts/early-library.c" -o libearly.so
build apple "$parts/early-program.m" -Wl,--no-as-needed -L. -learly "-Wl,-rpath,$PWD" -o early
expect_output ok run ./early
