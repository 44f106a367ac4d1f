#!/bin/bash
# The C++ tests pass on LLVM's C++ runtime too.

# shellcheck source=c-tests/exceptions/parts/cxx-runtime.sh
. "$TEST_SOURCE/parts/cxx-runtime.sh"

TEST_CLANG=$TEST_OLD_CLANG
read -ra compiler <<<"$TEST_CLANG"
echo 'int main() {}' | "${compiler[@]}" -x c++ -stdlib=libc++ -include exception - -lc++abi 2>errors ||
    skip "libc++abi is not installed for $TEST_ARCH"

test_with_cxx_runtime -stdlib=libc++ -lc++ -lc++abi
