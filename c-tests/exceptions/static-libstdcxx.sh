#!/bin/bash
# The C++ tests pass when the C++ runtime is linked into the program, where dlopen cannot find it.

# shellcheck source=c-tests/exceptions/parts/cxx-runtime.sh
. "$TEST_SOURCE/parts/cxx-runtime.sh"

test_with_cxx_runtime -stdlib=libstdc++ -l:libstdc++.a
