#!/bin/bash
# An install into a shared prefix works, and uninstall removes only what it placed.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

prefix=$PWD/shared
mkdir -p "$prefix"/{lib,include/objc}
touch "$prefix"/{lib/libother.so,include/objc/other.h}
find "$prefix" ! -type d | sort >before

(umask 077 && project_make install "PREFIX=$prefix")
expect_usable "$prefix" "$prefix/lib"
expect_output "$prefix/lib/libobjc.so.4" "$prefix/bin/objc-run" printenv LD_PRELOAD
[[ -s $prefix/share/man/man1/objc-run.1 ]] || fail "there is no manual page"
expect_output "" find "$prefix" ! -perm -o=r
expect_output "" find "$prefix/include" -type f ! -name '*.h'
if grep -rlF "$TEST_TREE/" "$prefix"; then
    fail "installed files name the build tree"
fi

find "$prefix" ! -type d -printf '%p %i %T@\n' | sort >first
project_make install "PREFIX=$prefix"
find "$prefix" ! -type d -printf '%p %i %T@\n' | sort | diff first - || fail "equal files were replaced"

project_make uninstall "PREFIX=$prefix"
find "$prefix" ! -type d | sort | diff before -
