#!/bin/bash
# objc-run replaces either runtime, RPATH or not, and adds libobjc.so.4.6 only where it is needed.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

ours=$TEST_LIBDIR/libobjc.so.4
both=$ours$'\n'$ours.6
probe=$TEST_SOURCE/parts/mapped-runtimes.c
# shellcheck disable=SC2016  # The loader expands $ORIGIN.
rpath=(-Lother '-Wl,--no-as-needed,--disable-new-dtags,-rpath,$ORIGIN/other')

mkdir other elsewhere
echo 'int unused;' >empty.c
for name in libobjc.so.4 libobjc.so.4.6; do
    compile c -shared empty.c "-Wl,-soname,$name" -o "other/$name"
done
compile c -shared empty.c -Wl,-soname,libuser.so,--no-as-needed other/libobjc.so.4.6 -o other/libuser.so
compile c "$probe" "${rpath[@]}" -l:libobjc.so.4 -o for-gcc
compile c "$probe" "${rpath[@]}" -l:libobjc.so.4.6 -o for-gnustep
compile c "$probe" "${rpath[@]}" -luser -Wl,-rpath-link,other -o indirect
compile c "$probe" -o plain

expect_output "$PWD/other/libobjc.so.4" ./for-gcc
expect_output "$PWD/other/libobjc.so.4.6" ./indirect

expect_output "$ours" objc-run ./for-gcc
expect_output "$ours" objc-run ./plain
expect_output "$both" objc-run ./for-gnustep
expect_output "$both" objc-run ./indirect
expect_output "$both" objc-run objc-run ./for-gnustep
ln -s ../indirect elsewhere/linked
PATH=$PWD/elsewhere:$PATH expect_output "$both" objc-run linked

# Children inherit the runtime.
printf '#!/bin/sh\n"$@"\n' >wrapper
chmod +x wrapper
expect_output "$ours" objc-run ./wrapper ./for-gcc

# libobjc2 need not be installed, even for a plug-in or a child that names it.
rm other/libobjc.so.4.6
expect_output "$both" objc-run ./for-gnustep
expect_output "$both" objc-run ./plain other/libuser.so
expect_output "$both" objc-run ./wrapper ./for-gnustep

# The user's own settings are kept.
LD_PRELOAD=libm.so.6 expect_output "$ours:libm.so.6" objc-run printenv LD_PRELOAD
LD_LIBRARY_PATH=/mine expect_output "$TEST_LIBDIR/libobjc-rs:/mine" objc-run printenv LD_LIBRARY_PATH

# A link to objc-run, and a copy of its tree, each find their own library.
ln -s "$TEST_TREE/bin/objc-run" elsewhere/objc-run
expect_output "$ours" elsewhere/objc-run ./for-gcc
mkdir copy
cp -a "$TEST_TREE"/{bin,lib} copy
expect_output "$PWD/copy/lib/libobjc.so.4" copy/bin/objc-run ./for-gcc

# LD_PRELOAD cannot hold a path with a space.
mv copy 'two words'
spaced="$PWD/two words/lib/libobjc.so.4"
expect_output "$spaced" 'two words/bin/objc-run' ./for-gcc
expect_output "$spaced" 'two words/bin/objc-run' ./wrapper ./for-gcc
expect_output "$spaced"$'\n'"$spaced.6" 'two words/bin/objc-run' ./for-gnustep
