# shellcheck shell=bash disable=SC2154  # mk/tree.sh sets the variables.
# objc-run, with its manual page, its shell completions and the links that it preloads.

place_tool() {
    local name
    # A cross-compiled objc-run cannot run here, so this machine's prints the documents.
    local printer=${HOST_OBJC_RUN:-$objc_run}
    place 755 "$prefix/bin/objc-run" cat "$objc_run"
    place 644 "$prefix/share/man/man1/objc-run.1" "$printer" --man-page
    place 644 "$prefix/share/bash-completion/completions/objc-run" "$printer" --completion=bash
    place 644 "$prefix/share/zsh/site-functions/_objc-run" "$printer" --completion=zsh
    place 644 "$prefix/share/fish/vendor_completions.d/objc-run.fish" "$printer" --completion=fish
    # From a path with a space, the loader can preload a library only by a bare name.
    for name in libobjc.so.4 libobjc.so.4.6; do
        place_link "$libdir/libobjc-rs/$name.rs" "../$name"
    done
    # objc-run looks in ../lib unless this file names another folder.
    if [[ $libdir == "$prefix/lib" ]]; then
        rm -f -- "$root$prefix/share/libobjc-rs/libdir"
    else
        place 644 "$prefix/share/libobjc-rs/libdir" echo "$libdir"
    fi
}

[[ -z $objc_run ]] || place_tool
