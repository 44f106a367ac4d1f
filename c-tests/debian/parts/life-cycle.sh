#!/bin/bash
# Installs, upgrades, interrupts and removes the packages, and runs GNUstep's programs at each step.
# This runs as root inside a throw-away root, whose /input has two versions of the packages.

set -euo pipefail
cd /input

fail() {
    echo "$*" >&2
    exit 1
}

# runtime_of COMMAND...: runs the command, and prints whose libobjc it loaded: ours or gcc.
runtime_of() {
    local library
    LD_DEBUG=libs "$@" >output 2>loader || fail "status $? from: $*"
    library=$(sed -n 's/.*calling init: \(.*libobjc\.so\.4\)$/\1/p' loader)
    if [[ $library == */libobjc-rs/* ]]; then echo ours; else echo "${library:+gcc}"; fi
}

# expect_programs RUNTIME: lsar and plparse work, on a runtime that matches the pattern.
expect_programs() {
    local runtime
    runtime=$(runtime_of lsar archive.tar)
    grep -qx list.plist output || fail "lsar printed: $(<output)"
    # shellcheck disable=SC2053  # The argument is a pattern.
    [[ $runtime == $1 ]] || fail "lsar ran on $runtime, not on $1"
    runtime=$(runtime_of plparse list.plist)
    grep -q 'a dictionary' output loader || fail "plparse printed: $(<output)"
    # shellcheck disable=SC2053
    [[ $runtime == $1 ]] || fail "plparse ran on $runtime, not on $1"
}

# Every name under /etc and /usr, the files of GCC's runtime, and the loader's cache.
snapshot() {
    find /etc /usr | sort
    dpkg --listfiles libobjc4 | grep '\.so' | xargs sha256sum
    ldconfig --print-cache
}

step() {
    echo "== $*"
}

# dpkg_killed_at CALL COUNT ARGUMENTS...: kills dpkg as it makes that system call for the COUNTth
# time. Fails once dpkg finishes sooner.
dpkg_killed_at() {
    ! strace --output=/dev/null "--inject=/^$1(at2?)?\$:signal=KILL:when=$2" dpkg "${@:3}" &>/dev/null
}

# interrupt_everywhere CALL RUNTIME RESTORE ARGUMENTS...: kills dpkg at each such call in turn.
# Programs must work each time, and the function RESTORE must be able to recover.
interrupt_everywhere() {
    local count=1
    while dpkg_killed_at "$1" "$count" "${@:4}" 2>/dev/null; do
        expect_programs "$2"
        "$3"
        ((++count < 1000)) || fail "dpkg never finishes: ${*:4}"
    done
    ((count > 3)) || fail "dpkg was hardly interrupted: ${*:4}"
    echo "killed at each of $((count - 1)) calls of $1: dpkg ${*:4}"
}

switch_on() {
    dpkg --install old/libobjc-rs{,-default}_*.deb &>log || fail "cannot recover: $(<log)"
    expect_programs ours
}

switch_off() {
    switch_on
    dpkg --remove libobjc-rs-default >/dev/null
    expect_programs gcc
}

# dpkg_killed_in_script ARGUMENTS...: kills dpkg and its script as that calls ldconfig.
dpkg_killed_in_script() {
    mkdir -p killer
    printf '#!/bin/sh\nkill -KILL 0\n' >killer/ldconfig
    chmod +x killer/ldconfig
    if PATH=$PWD/killer:$PATH setsid --wait dpkg "$@" &>/dev/null; then
        fail "dpkg was not killed: $*"
    fi
}

echo '{ key = value; }' >list.plist
tar cf archive.tar list.plist
expect_programs gcc
snapshot >before

step "libobjc-rs and libobjc-rs-dev change no other program"
apt-get install --yes --no-install-recommends ./old/libobjc-rs{,-dev}_*.deb
expect_programs gcc
[[ $(runtime_of objc-run lsar archive.tar) == ours ]] || fail "objc-run did not bring the runtime"
objc-run --check lsar

step "the build systems find it with no setting"
# shellcheck disable=SC2046  # The flags are separate words.
clang-19 /usr/share/doc/libobjc-rs-dev/examples/arc.m -o arc \
    $(pkg-config --cflags --libs libobjc-foundation)
[[ $(runtime_of ./arc) == ours ]] || fail "the ARC example did not get the runtime"
pkg-config --exists 'libobjc >= 2' 'libobjc >= 0.1.0'
# shellcheck disable=SC2046
clang-19 -static -fobjc-runtime=macosx-10.15 greeter.m -o static \
    $(pkg-config --static --cflags --libs libobjc)
./static
cmake -S cmake -B built -DCMAKE_OBJC_COMPILER=clang-19 -DCMAKE_C_COMPILER=clang-19
cmake --build built
[[ $(runtime_of built/greeter) == ours ]] || fail "CMake's program did not get the runtime"

step "libobjc-rs-default switches every program, a set-id one too"
apt-get install --yes ./old/libobjc-rs-default_*.deb
expect_programs ours
[[ -z $(ldconfig 2>&1) ]] || fail "ldconfig complains: $(ldconfig 2>&1)"
install --mode=4755 --owner=nobody /usr/bin/lsar set-id
./set-id archive.tar
objc-run --check ./set-id
echo 'int main(void) {}' | clang-19 -x c - -x none /usr/lib/libobjc-rs/lib/libobjc.so.4.6 -o for-libobjc2
[[ $(runtime_of ./for-libobjc2) == ours ]] || fail "a program for libobjc2 did not get the runtime"

step "upgrade"
apt-get install --yes --no-install-recommends ./new/*.deb
expect_programs ours
./arc

step "upgrade libobjc4 underneath"
mkdir -p gcc/DEBIAN
dpkg --listfiles libobjc4 | tar --create --no-recursion --files-from=- 2>/dev/null | tar -x -C gcc
cp /var/lib/dpkg/info/libobjc4:*.triggers gcc/DEBIAN/triggers
dpkg --status libobjc4 | sed '/^Status:/d; /^Version:/s/$/+1/' >gcc/DEBIAN/control
dpkg-deb --build gcc gcc.deb
dpkg --install gcc.deb
expect_programs ours

step "remove the switch"
apt-get remove --yes libobjc-rs-default libobjc-rs-dev
expect_programs gcc
./arc

step "cut short"
interrupt_everywhere rename '*' switch_off --install old/libobjc-rs-default_*.deb
switch_on
interrupt_everywhere rename ours switch_on --install new/libobjc-rs{,-default}_*.deb
switch_on
interrupt_everywhere unlink '*' switch_on --remove libobjc-rs-default libobjc-rs
switch_off
dpkg_killed_in_script --install old/libobjc-rs-default_*.deb
expect_programs '*'
dpkg --configure --pending
expect_programs ours
dpkg_killed_in_script --remove libobjc-rs-default
expect_programs '*'
dpkg --configure --pending
expect_programs '*'

step "purge"
apt-get purge --yes libobjc-rs-default libobjc-rs
expect_programs gcc
snapshot | diff before - || fail "purging did not restore the system"
echo "The life cycle passed."
