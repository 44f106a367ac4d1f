# shellcheck shell=bash
# foundation.sh, but build_stock and build_modern use Debian 13's packages, which `make deps` has
# unpacked into a folder. The programs that they build start with that folder's C library.

ROOT=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs/roots/gnustep-trixie

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

[[ -d $ROOT ]] || skip "Debian 13's packages are not unpacked"
folder=$ROOT/usr/lib/x86_64-linux-gnu
LOADER=$folder/ld-linux-x86-64.so.2

# A program finds Debian 13's libraries by its rpath. GCC's runtime is set apart on the library
# path, so that ours can take its place in the usual ways.
LIBRARIES=$PWD/libraries
mkdir "$LIBRARIES" gcc-runtime
ln -s "$folder"/*.so* "$LIBRARIES"
mv "$LIBRARIES"/libobjc.so.4* gcc-runtime
export LD_LIBRARY_PATH=$PWD/gcc-runtime

# The headers that are named first hide this machine's own.
options="--sysroot=$ROOT -I$ROOT/usr/include/x86_64-linux-gnu/GNUstep -B$folder -L$folder"
options+=" -Wl,--dynamic-linker=$LOADER,--disable-new-dtags,-rpath,$LIBRARIES"
TEST_GCC+=" $options"
TEST_CLANG+=" -Qunused-arguments ${options/-I/-isystem }"
