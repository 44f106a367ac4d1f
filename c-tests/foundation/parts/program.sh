# shellcheck shell=bash
# Builds and runs the program whose cases are in this folder.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

# build_program LEVEL
build_program() {
    local -a compiler flags
    local -a common=("$1" -gdwarf-4 -Wall -D_GNU_SOURCE -pthread "-I$TEST_SUPPORT")
    read -ra compiler <<<"$TEST_CLANG"
    read -ra flags <<<"$(pkg-config --cflags libobjc-foundation)"
    "${compiler[@]}" "${common[@]}" "${flags[@]}" -fno-objc-arc -c "$TEST_SOURCE/parts/manual.m"
    build_modern "${common[@]}" -o program manual.o "$TEST_GUARD" \
        "$TEST_SOURCE"/parts/{main,classes,literals,pools,blocks,exceptions,weak}.m
}

# run_cases [WRAPPER...]
run_cases() {
    local name
    "$@" ./program classes literals pools blocks exceptions weak weak-race
    # These need a process that has had no weak reference yet.
    for name in cached-release release-in-drain running-release; do
        "$@" ./program "$name"
    done
}
