#!/bin/bash
# The programs of this folder pass on Debian 13's Foundation too, with the same companion library.
#
# arch: x86_64
# debug: never (one of the programs cannot run there, and the rest do on Debian 12's Foundation)
# timeout: 600

# shellcheck source=c-tests/foundation/parts/debian-13.sh
. "$TEST_SOURCE/parts/debian-13.sh"

# directive FILE NAME
directive() {
    sed -n "s|^// $2: ||p" "$1"
}

# passes SOURCE [FLAGS...]
passes() {
    local -a flags parts settings command libraries
    read -ra flags <<<"$(directive "$1" flags) $(directive "$1" link)"
    read -ra settings <<<"$(directive "$1" env)"
    mapfile -t parts < <(directive "$1" with | sed "s|^|$TEST_SOURCE/parts/|")
    # Flags that follow pkg-config's can override them.
    read -ra command <<<"$TEST_CLANG $(pkg-config --cflags libobjc-foundation)"
    read -ra libraries <<<"$(pkg-config --libs libobjc-foundation)"
    "${command[@]}" -D_GNU_SOURCE -DABI_FOUNDATION=1 -DABI_GNUSTEP=19 "-I$TEST_SUPPORT" \
        "${flags[@]}" "$@" "${parts[@]}" "$TEST_GUARD" "${libraries[@]}" -o program
    env -u DISPLAY "${settings[@]}" ./program || fail "status $? from $1"
}

sources=("$TEST_SOURCE"/{copy-object,dead-observer,forwarding,inner-pointer,kept-blocks,repairs,weak-{exact,hash-table,pointer-array}}.m)
[[ ${TEST_FULL:-} != 1 ]] || sources=("$TEST_SOURCE"/*.m)
for source in "${sources[@]}"; do
    # The runner alone knows how to treat these.
    ! grep -qE '^// (plugin:|aborts:|mode:|with: \S+ )' "$source" || continue
    passes "$source"
done
passes "$TEST_SOURCE/parts/appkit-blocks.m" -lgnustep-gui
readelf -d program | grep -qF libgnustep-base.so.1.31 || fail "the programs were not built for 1.31"

# The other link order gives Foundation's own weak-reference functions the first claim.
passes "$TEST_SOURCE/weak-map-table.m" -lgnustep-base

if [[ ${TEST_FULL:-} == 1 ]]; then
    export TEST_CLANG TEST_GCC
    for script in arc inherited-ivars link-order; do
        mkdir "$script"
        (cd "$script" && bash "$TEST_SOURCE/$script.sh")
    done
fi
