#!/bin/bash
# gcc's protocols are 40 bytes and clang's 72, under the same tag. Both work in one program.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile gcc -c -DCOPY=from_gcc -DADOPTER=GccCircle "$TEST_SOURCE/parts/shape.m" -o gcc.o
compile gcc-clang -c -DCOPY=from_clang -DADOPTER=ClangCircle "$TEST_SOURCE/parts/shape.m" -o clang.o

# The first copy of a protocol to load stands for them all.
for modules in "gcc.o clang.o" "clang.o gcc.o"; do
    read -ra objects <<<"$modules"
    build gcc "${objects[@]}" "$TEST_SOURCE/parts/shape-main.m" -o program
    expect_output ok run ./program
done
