#!/bin/bash
# A prefix may hold spaces. One that the linker or loader would misread is refused untouched.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

prefix="$PWD/two words"
project_make install "PREFIX=$prefix"
expect_usable "$prefix" "$prefix/lib"
project_make uninstall "PREFIX=$prefix"
expect_output "" find "$prefix" ! -type d

for name in a:b a,b 'a"b' 'a#b'; do
    if project_make install "PREFIX=$PWD/$name" 2>errors; then
        fail "$name was accepted"
    fi
    grep -qF "cannot use '$PWD/$name'" errors || fail "for $name: $(cat errors)"
    [[ ! -e $name ]] || fail "$name was created"
done
