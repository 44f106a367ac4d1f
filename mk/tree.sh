#!/bin/bash
# Lays out the product, for the Makefile. Build trees, install and uninstall share one list.
#
#   tree.sh build FOLDER LIBRARY [OBJC_RUN]
#   tree.sh install      from the build tree FROM, to PREFIX and LIBDIR under DESTDIR
#   tree.sh uninstall
#
# Each script in mk/tree/ is sourced for every action, and adds its files with `place`.

set -euo pipefail
umask 022

die() {
    echo "make: $*" >&2
    exit 1
}

# absolute PATH: not every shell expands the tilde in PREFIX=~/folder.
absolute() {
    realpath --canonicalize-missing --no-symlinks -- "${1/#\~\//$HOME/}"
}

# These paths are written into a C string, a linker script, an rpath, pkg-config and CMake files.
check_path() {
    [[ $1 != *[[:cntrl:]\"\'\`\\\$:\;,\#]* ]] ||
        die "cannot use '$1': a path may hold none of \" ' \` \\ \$ : ; , #"
}

# fill TEMPLATE [SPACE]: prints the template, with each space in a path written as SPACE.
fill() {
    local text space=${2:- } foundation=''
    text=$(<"$1")
    if [[ $text == *@FOUNDATION_HEADERS@* ]]; then
        foundation=$(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS 2>/dev/null) ||
            foundation=/usr/include/GNUstep
    fi
    text=${text//@PREFIX@/"${prefix// /"$space"}"}
    text=${text//@LIBDIR@/"${libdir// /"$space"}"}
    text=${text//@FOUNDATION_HEADERS@/"${foundation// /"$space"}"}
    printf '%s\n' "${text//@VERSION@/"$VERSION"}"
}

# One object without landing pads would turn their checking off for the program that links it.
compile() {
    local -a compiler pads=()
    read -ra compiler <<<"${CC:-cc}"
    case $("${compiler[@]}" -dumpmachine) in
        x86_64*) pads=(-fcf-protection) ;;
        aarch64*) pads=(-mbranch-protection=standard) ;;
    esac
    "${compiler[@]}" -O2 -fPIC -Wall -Wextra -Werror "${pads[@]}" "$@"
}

start_archive() {
    compile "-DKEEP_SCRIPT=\"$libdir/libobjc-rs/keep.ld\"" -c link/start.c -o "$work/start.o"
    "${AR:-ar}" rcsD "$work/start.a" "$work/start.o"
    cat "$work/start.a"
}

start_request() {
    compile -c link/request-start.c -o "$work/request-start.o"
    cat "$work/request-start.o"
}

libobjc2_stand_in() {
    # shellcheck disable=SC2016  # The loader expands $ORIGIN.
    compile -shared link/libobjc2.c -Wl,--no-as-needed "$library" -o "$work/stand-in" \
        -Wl,-soname,libobjc.so.4.6,--enable-new-dtags,-rpath,'$ORIGIN' \
        -Wl,-z,defs,-z,nodelete,-z,relro,-z,now,-z,noexecstack
    cat "$work/stand-in"
}

# place MODE PATH COMMAND...: the file holds what the command prints.
place() {
    local mode=$1 file=$root$2
    shift 2
    if [[ $action == uninstall ]]; then
        rm -f -- "$file"
        return
    fi
    "$@" >"$work/content"
    # An unchanged file keeps its date, so that the tests that use it are not rebuilt.
    if ! cmp -s "$work/content" "$file"; then
        # The file is replaced by renaming, since a running program may have the old one mapped.
        install -D -m "$mode" "$work/content" "$file.$$"
        mv -fT "$file.$$" "$file"
    fi
}

# place_link PATH TARGET
place_link() {
    if [[ $action == uninstall ]]; then
        rm -f -- "$root$1"
    elif [[ $(readlink "$root$1") != "$2" ]]; then
        ln -sfT "$2" "$root$1"
    fi
}

place_runtime() {
    local name
    place 755 "$libdir/libobjc.so.4" cat "$library"
    place 755 "$libdir/libobjc.so.4.6" libobjc2_stand_in
    place 644 "$libdir/libobjc.so" fill link/libobjc.so.in
    place 644 "$libdir/libobjc-rs/start.a" start_archive
    place 644 "$libdir/libobjc-rs/request-start.o" start_request
    place 644 "$libdir/libobjc-rs/keep.ld" cat link/keep.ld
    # objc-run puts this folder on the loader's path, since LIBDIR may hold other libraries too.
    place_link "$libdir/libobjc-rs/libobjc.so.4.6" ../libobjc.so.4.6
    for name in libobjc.pc libobjc-foundation.pc; do
        place 644 "$libdir/pkgconfig/$name" fill "link/$name.in" '\ '
    done
    for name in libobjc-config.cmake libobjc-config-version.cmake; do
        place 644 "$libdir/cmake/libobjc/$name" fill "link/$name.in"
    done
    for name in include/**/*.h; do
        place 644 "$prefix/$name" cat "$name"
    done
}

remove_stale_headers() {
    local header
    for header in "$prefix"/include/**/*.h; do
        [[ -f ${header#"$prefix/"} ]] || rm -- "$header"
    done
}

# Folders such as bin and lib may be shared, so they stay unless the prefix is named for us.
remove_own_folders() {
    local folder
    [[ $prefix != */libobjc-rs ]] || own_folders+=("$prefix")
    for folder in "${own_folders[@]}"; do
        [[ ! -d $root$folder ]] || find "$root$folder" -type d -empty -delete
    done
}

shopt -s nullglob globstar
action=$1
if [[ $action == build ]]; then
    root='' prefix=$(absolute "$2") library=$3 objc_run=${4:-}
    libdir=$prefix/lib
else
    [[ -n $PREFIX && -n $LIBDIR ]] || die "PREFIX and LIBDIR may not be empty"
    root=${DESTDIR:+$(absolute "$DESTDIR")} prefix=$(absolute "$PREFIX")
    [[ $LIBDIR == [/~]* ]] || LIBDIR=$prefix/$LIBDIR
    libdir=$(absolute "$LIBDIR") library=$FROM/lib/libobjc.so.4 objc_run=$FROM/bin/objc-run
fi
check_path "$prefix"
check_path "$libdir"
if [[ $action == install ]]; then
    [[ -f $library && -x $objc_run ]] || die "$FROM lacks the library or objc-run: run make first"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
own_folders=("$libdir"/{libobjc-rs,cmake/libobjc}
    "$prefix"/{include/objc,{include,share}/libobjc-rs})
place_runtime
for part in mk/tree/*.sh; do
    # shellcheck source=/dev/null
    source "$part"
done

case $action in
    build) remove_stale_headers ;;
    uninstall) remove_own_folders ;;
    install)
        echo "Installed in $root$prefix. To build against it:"
        printf '  export PKG_CONFIG_PATH=%q\n' "$libdir/pkgconfig"
        ;;
esac
