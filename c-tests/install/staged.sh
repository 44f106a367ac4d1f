#!/bin/bash
# A package staged under DESTDIR, with a LIBDIR of its own, works once it is moved into place.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

stage="$PWD/staging area" prefix=$PWD/libobjc-rs
for setting in lib/multiarch "$prefix/elsewhere"; do
    libdir=$prefix/${setting#"$prefix/"}
    project_make install "DESTDIR=$stage" "PREFIX=$prefix" "LIBDIR=$setting"
    [[ ! -e $prefix ]] || fail "files were placed outside DESTDIR"
    if grep -rlF "$stage" "$stage"; then
        fail "installed files name DESTDIR"
    fi

    cp -a "$stage$prefix" "$prefix"
    project_make uninstall "DESTDIR=$stage" "PREFIX=$prefix" "LIBDIR=$setting"
    [[ ! -e $stage$prefix ]] || fail "uninstall left: $(find "$stage$prefix")"

    expect_usable "$prefix" "$libdir"
    expect_output "$libdir/libobjc.so.4" "$prefix/bin/objc-run" printenv LD_PRELOAD
    rm -r "$prefix"
done

# By default, everything goes into one folder that the loader does not search.
project_make install "DESTDIR=$PWD/default"
expect_output "" find default ! -type d ! -path 'default/opt/libobjc-rs/*'
[[ -f default/opt/libobjc-rs/lib/libobjc.so.4 ]] || fail "the default prefix has no library"
