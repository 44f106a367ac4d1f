# shellcheck shell=bash
# What building and testing the Debian packages needs.

group_deb() {
    need dpkg-dev command -v dpkg-buildpackage
    need debhelper command -v dh
    # The companion library is built only where these are.
    group_demo
    need gnustep-make command -v gnustep-config
    need libgnustep-base-dev has_foundation
}

group_deb_tests() {
    need lintian
    need mmdebstrap
}

add_to deb group_deb
add_to test group_deb
add_to deb_tests group_deb_tests
