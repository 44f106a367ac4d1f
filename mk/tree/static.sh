# shellcheck shell=bash disable=SC2154  # tree.sh sets the variables.
# The static library.

# Cargo's archive holds all of Rust's standard library, under names that would clash with another
# Rust library's. This links what the exports need into one object, in which only they are global.
static_runtime() {
    local -a roots
    # The section bounds that the library exports for lldb would take the place of the program's.
    nm --dynamic --defined-only --format=just-symbols "$library" |
        grep -Ev '^__(start|stop)_' >"$work/exports"
    mapfile -t roots < <(sed 's/^/--undefined=/' "$work/exports")
    "$(binutil ld)" --relocatable --gc-sections --force-group-allocation --strip-debug \
        "${roots[@]}" --whole-archive "$1" -o "$work/runtime.o"
    "$(binutil objcopy)" "--keep-global-symbols=$work/exports" --strip-unneeded \
        --remove-section=.llvmbc --remove-section=.llvmcmd "$work/runtime.o"
    "${AR:-ar}" rcsD "$work/runtime.a" "$work/runtime.o"
    cat "$work/runtime.a"
}

binutil() {
    compile "-print-prog-name=$1"
}

place 644 "$libdir/libobjc.a" fill link/libobjc.a.in
if [[ $action != build ]]; then
    place 644 "$libdir/libobjc-rs/runtime.a" cat "$FROM/lib/libobjc-rs/runtime.a"
elif [[ $libdir/libobjc.so.4 -nt $libdir/libobjc-rs/runtime.a ]]; then
    rm -f "$libdir/libobjc-rs/runtime.a"
    place 644 "$libdir/libobjc-rs/runtime.a" static_runtime "${library%.so}.a"
fi
