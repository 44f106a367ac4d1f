# shellcheck shell=bash
# The linkers, debuggers and sanitizers that the tests use.

toolchain_tests() {
    need mold
    need lldb-19
    need python3-lldb-19 lldb-19 --batch --one-line 'script import lldb'
    need libclang-rt-19-dev has_library clang-19 "libclang_rt.tsan-$(uname -m).a"
    need llvm-19-linker-tools test -f /usr/lib/llvm-19/lib/LLVMgold.so
}

add_to test toolchain_tests
