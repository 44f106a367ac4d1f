# shellcheck shell=bash
# What the tests on Foundation and AppKit need, and Debian 13's builds of them.

has_appkit() {
    [[ -f $(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS)/AppKit/AppKit.h ]]
}

has_appkit_backend() {
    compgen -G "$(gnustep-config --variable=GNUSTEP_SYSTEM_LIBRARY)/Bundles/libgnustep-back*"
}

foundation_tests() {
    need libgnustep-gui-dev has_appkit
    # The backend's package is named after its version.
    if grep -qs bookworm /etc/os-release; then
        need gnustep-back0.29 has_appkit_backend
    else
        need gnustep-back0.32 has_appkit_backend
    fi
    need fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
    need xvfb command -v xvfb-run
    need xauth
    need patchelf
    afterwards mk/debian-root.sh gnustep-trixie trixie amd64 \
        libgnustep-base-dev gnustep-base-runtime libgnustep-gui-dev unar
}

add_to test foundation_tests
