#!/bin/bash
# One CMake target holds ARC code on Foundation, and C and C++ files that gcc compiles.
#
# debug: no (it tests how programs are built)
# timeout: 180

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

prefix="$PWD/two words"
project_make install "PREFIX=$prefix"
cmake -S "$TEST_SOURCE/parts/cmake-mixed" -B project "-DCMAKE_PREFIX_PATH=$prefix" \
    "-DCMAKE_C_COMPILER=$TEST_GCC" "-DCMAKE_CXX_COMPILER=$TEST_GXX" \
    "-DCMAKE_OBJC_COMPILER=$TEST_CLANG" "-DCMAKE_OBJCXX_COMPILER=${TEST_CLANG/clang/clang++}"
cmake --build project
cmake --install project --prefix installed
for program in project/mixed installed/bin/mixed; do
    expect_runtime "$prefix/lib" "$program"
    expect_output "NSObject NSObject" "$program"
done
