# shellcheck shell=bash
# What the tests of Mac source need beyond Debian's packages: libdispatch and Python's rubicon-objc.

mac_cache=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs

# Debian 12 has no libdispatch, so without micromamba its tests are skipped.
fetch_libdispatch() {
    [[ -f $mac_cache/libdispatch/lib/libdispatch.so ]] || ! command -v micromamba >/dev/null ||
        micromamba create --yes --quiet --prefix "$mac_cache/libdispatch" --channel conda-forge \
            --no-deps libdispatch=6.2
}

fetch_rubicon() {
    [[ -d $mac_cache/rubicon/rubicon ]] ||
        python3 -m pip install --quiet --target "$mac_cache/rubicon" rubicon-objc==0.5.7
}

mac_tests() {
    need python3-pip python3 -m pip --version
    afterwards fetch_libdispatch
    afterwards fetch_rubicon
}

add_to test mac_tests
