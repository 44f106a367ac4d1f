#!/bin/bash
# A CMake project finds the package, and its program keeps this runtime once installed.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

command -v cmake >/dev/null || skip "cmake is not installed"

prefix="$PWD/two words"
project_make install "PREFIX=$prefix"
configure() {
    cmake -S "$TEST_SOURCE/parts/cmake" -B project "-DCMAKE_OBJC_COMPILER=$TEST_CLANG" \
        "-DCMAKE_PREFIX_PATH=$prefix" "$@"
}

configure -DWANTED=0.1
cmake --build project
cmake --install project --prefix installed
for program in project/greeter installed/bin/greeter; do
    expect_runtime "$prefix/lib" "$program"
    expect_output "Greeter is loaded" "$program"
done

if configure -DWANTED=999 2>errors; then
    fail "a later version was asked for, and found"
fi
grep -q 'requested version "999"' errors || fail "$(cat errors)"
