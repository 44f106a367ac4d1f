# shellcheck shell=bash
# Builds the images and hosts in this folder.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

declare -A ABI_OF=(
    [apple]=apple
    [gcc]=gcc
    [gcc_clang]=gcc-clang
    [gnustep19]=gnustep-1.9
    [gnustep20]=gnustep-2.0
    [gnustep22]=gnustep-2.2
)

# build_images NAME...
build_images() {
    local name
    for name; do
        build "${ABI_OF[$name]}" -O1 -shared -fPIC "-DIMAGE=$name" "-DTestRoot=Root_$name" \
            "$TEST_SOURCE/parts/image.m" "$TEST_SUPPORT/TestRoot.m" -o "lib$name.so"
    done
}

# orders "CHOSEN" NAME...: prints every order of the names, one a line, after those chosen.
orders() {
    local chosen=$1 name
    shift
    (($# > 0)) || echo "$chosen"
    for name; do
        local -a rest=()
        local other
        for other; do
            [[ $other == "$name" ]] || rest+=("$other")
        done
        orders "$chosen $name" "${rest[@]}"
    done
}

# run_matrix NAME...
run_matrix() {
    run ./matrix "$@" >progress || fail "loaded as $*, at $(tail -n 1 progress)"
}
