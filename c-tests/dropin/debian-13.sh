#!/bin/bash
# Unmodified programs on Debian 13's Foundation do the same on our runtime as on GCC's, whether ours
# comes by the library path, by preloading or by objc-run.
#
# arch: x86_64
# timeout: 180

# shellcheck source=c-tests/foundation/parts/debian-13.sh
. "$TEST_SOURCE/../foundation/parts/debian-13.sh"

need patchelf
top=$PWD
mkdir -p Greeter.bundle/Resources
echo '{ NSExecutable = Greeter; NSPrincipalClass = Greeter; }' >Greeter.bundle/Resources/Info-gnustep.plist
build_stock "$TEST_GCC" -shared "$TEST_SOURCE/parts/tour-bundle.m" -o Greeter.bundle/Greeter
build_stock "$TEST_GCC" "$TEST_SOURCE/parts/tour.m" -o tour-program
build_stock "$TEST_GCC" "$TEST_SOURCE/parts/own-weak.m" -o own-weak
echo '{ name = Ada; numbers = (1, 2, 3); }' >a.plist
tar cf a.tar a.plist

# Debian 13's own programs need its C library.
for program in plparse lsar; do
    patchelf --set-interpreter "$LOADER" --force-rpath --set-rpath "$LIBRARIES" \
        --output "$program" "$ROOT/usr/bin/$program"
    chmod +x "$program"
done

programs() {
    on "$1" "$top/own-weak" 2>&1
    on "$1" "$top/tour-program" "$top/Greeter.bundle"
    on "$1" "$top/plparse" "$top/a.plist" 2>&1
    on "$1" "$top/lsar" -long "$top/a.tar" 2>&1
}

same_everywhere "0 of 1000 are left" programs
expect_output "$(./own-weak)" "$TEST_TREE/bin/objc-run" ./own-weak
