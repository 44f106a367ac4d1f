# shellcheck shell=bash disable=SC2154  # tree.sh sets the variables.
# The scripts for gdb and lldb.

place_debugger_scripts() {
    local name script=libobjc.so.4-gdb.py script_folder=$libdir
    # gdb looks beside the library, and in one folder of its own that it trusts unasked.
    [[ $prefix != /usr ]] || script_folder=/usr/share/gdb/auto-load$libdir
    place 644 "$script_folder/$script" fill "tools/gdb/$script"
    for name in tools/{debuggers,gdb,lldb}/libobjc_*/*.py; do
        place 644 "$libdir/libobjc-rs/${name#tools/*/}" cat "$name"
    done
    # lldb's Python writes these as it imports the scripts.
    [[ $action != uninstall ]] || rm -rf -- "$root$libdir"/libobjc-rs/libobjc_*/__pycache__
}

place_debugger_scripts
