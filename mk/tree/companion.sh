# shellcheck shell=bash disable=SC2154  # mk/tree.sh sets the variables.
# The companion library, and what -lobjc-foundation finds. Building it takes clang and the headers
# of gnustep-base. For another CPU, FOUNDATION_ROOT names a folder with that CPU's packages.

# Prints the folder that holds Foundation's headers for the target CPU, or fails.
foundation_headers() {
    local folder target=$1 installed=''
    if [[ -z ${FOUNDATION_ROOT:-} ]]; then
        [[ $target == "$(cc -dumpmachine)" ]] || return
        installed=$(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS 2>/dev/null) || true
    fi
    for folder in "$installed" "${FOUNDATION_ROOT:-}"/usr/include/{"$target/",}GNUstep; do
        [[ ! -f $folder/Foundation/Foundation.h ]] || { echo "$folder" && return; }
    done
    return 1
}

# Leaves the library's path in $companion, if it can be built.
build_companion() {
    local clang target headers output=build/companion/${prefix##*/}
    local pads=-fcf-protection
    # shellcheck disable=SC2086  # CC may hold arguments.
    target=$(${CC:-cc} -dumpmachine)
    if ! clang=${CLANG:-$(command -v clang-19 || command -v clang)} ||
        ! headers=$(foundation_headers "$target"); then
        echo "libobjc-foundation is left out: it needs clang and libgnustep-base-dev for $target." >&2
        return
    fi
    case $target in
        aarch64*) pads=-mbranch-protection=standard ;;
        arm*) pads='' ;;
    esac
    make --silent --file companion/Makefile "OUT=$output-$target" "RUNTIME=$library" \
        "CC=${CC:-cc}" "CLANG=$clang" "TARGET_FLAGS=--target=$target $pads -isystem $headers"
    companion=$output-$target/library
}

companion_start_object() {
    compile -c companion/link/start.c -o "$work/companion-start.o"
    cat "$work/companion-start.o"
}

companion=''
case $action in
    build) build_companion ;;
    install) companion=$FROM/lib/libobjc-foundation.so.1 ;;
esac

if [[ -f $companion || $action == uninstall ]]; then
    place 755 "$libdir/libobjc-foundation.so.1" cat "$companion"
    place 644 "$libdir/libobjc-rs/foundation-start.o" companion_start_object
    place 644 "$libdir/libobjc-foundation.so" fill companion/link/present.ld.in
else
    place 644 "$libdir/libobjc-foundation.so" cat companion/link/absent.ld
fi
