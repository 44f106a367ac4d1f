# shellcheck shell=bash
# script.sh, and helpers for tests that use the distribution's GNUstep Foundation.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# need PROGRAM...: each is installed, or else unpacked for the emulated CPU.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || [[ -x $TEST_ROOT/usr/bin/$program ]] ||
            skip "$program is not installed"
    done
}

need gnustep-config pkg-config
if [[ -n $TEST_ROOT ]]; then
    export FOUNDATION_ROOT=$TEST_ROOT
    PATH=$TEST_SUPPORT/../../mk/cross:$PATH
fi
[[ -f $(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS)/Foundation/Foundation.h ]] ||
    skip "Foundation's headers are not installed"

# shellcheck source=c-tests/support/gnustep-sandbox.sh
. "$TEST_SUPPORT/gnustep-sandbox.sh"

export PKG_CONFIG_PATH=$TEST_TREE/lib/pkgconfig
# shellcheck disable=SC2034  # For the scripts that source this one.
EXAMPLES=$TEST_SUPPORT/../../examples/foundation

# build_stock COMPILER ARGUMENTS...: builds as a distribution does, on the system's runtime.
build_stock() {
    local -a compiler flags libraries
    read -ra compiler <<<"$1"
    read -ra flags <<<"$(gnustep-config --objc-flags)"
    read -ra libraries <<<"$(gnustep-config --base-libs)"
    shift
    "${compiler[@]}" -std=gnu11 "$@" "${flags[@]}" "${libraries[@]}" || fail "cannot build: $*"
}

# build_modern ARGUMENTS...: builds with nothing but the flags that users are told to take.
build_modern() {
    local -a compiler flags
    read -ra compiler <<<"$TEST_CLANG"
    read -ra flags <<<"$(pkg-config --cflags --libs libobjc-foundation)"
    "${compiler[@]}" "$@" "${flags[@]}"
}

# on RUNTIME PROGRAM ARGUMENTS...: runs it, and checks that it mapped that runtime and no other.
# RUNTIME is system, or one of the two ways to put ours in its place: preload or path.
on() {
    local runtime=$1 trace mapped
    local -a setting=()
    shift
    case $runtime in
        preload) setting=("LD_PRELOAD=$TEST_LIBDIR/libobjc.so.4 ${ALSO_PRELOAD:-}") ;;
        path) setting=("LD_LIBRARY_PATH=$TEST_LIBDIR" "LD_PRELOAD=${ALSO_PRELOAD:-}") ;;
    esac
    trace=$(mktemp -d)
    run "${setting[@]}" LD_DEBUG=libs "LD_DEBUG_OUTPUT=$trace/loader" "$@" ||
        fail "status $? on the $runtime runtime from: $*"

    mapped=$(sed -n 's|.*calling init: \(.*\)/libobjc\.so.*|\1|p' "$trace"/loader.* | sort -u)
    if [[ $runtime == system ]]; then
        [[ -d $TEST_ROOT$mapped && ! $mapped -ef $TEST_LIBDIR ]] ||
            fail "$1 found libobjc in '$mapped'"
    else
        [[ $mapped -ef $TEST_LIBDIR ]] || fail "by $runtime, $1 found libobjc in '$mapped'"
    fi
}

# same_everywhere TEXT FUNCTION: calls FUNCTION RUNTIME in an empty folder for each runtime.
# What it prints and writes must be the same each time, and the output must contain TEXT.
same_everywhere() {
    local text=$1 scenario=$2 runtime
    for runtime in system preload path; do
        # One name for all three, since tools print their working folder.
        mkdir "$scenario"
        (
            cd "$scenario" || exit
            "$scenario" "$runtime" >output
        )
        mv "$scenario" "$scenario.$runtime"
    done
    grep -qF -- "$text" "$scenario.system/output" ||
        fail "no '$text' in: $(cat "$scenario.system/output")"
    diff -ru "$scenario.system" "$scenario.preload"
    diff -ru "$scenario.system" "$scenario.path"
}
