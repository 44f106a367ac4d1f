#!/bin/bash
# objc-run --check finds each trap that needs no Foundation, and passes the program once it is fixed.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/check.sh
. "$TEST_SOURCE/parts/check.sh"

here=(-L. '-Wl,--no-as-needed' "-Wl,-rpath,$PWD")
root_class Root >root.m

# Programs that objc-run cannot start.
compile gcc main.o root.m -lobjc -o stock
expect_findings 0 ./stock
chmod u+s stock
expect_findings 1 ./stock set-id
expect_reported 'fix: link it with'
build gcc main.o root.m -o ours
chmod u+s ours
expect_findings 0 ./ours set-id
chmod 644 ours
expect_findings 1 ./ours not-executable
compile c -static main.c -o static
expect_findings 1 ./static static
read -ra flags <<<"$(PKG_CONFIG_PATH=$TEST_LIBDIR/pkgconfig pkg-config --static --libs libobjc)"
compile gcc -static main.o root.m "${flags[@]}" -o static
expect_findings 0 ./static static
compile c main.c "-Wl,--dynamic-linker=$PWD/ld-musl.so.1" -o musl
expect_findings 1 ./musl other-loader
# Byte 18 of an ELF header names the CPU, and 243 is RISC-V.
printf '\363' | dd of=musl bs=1 seek=18 conv=notrunc status=none
expect_findings 1 ./musl other-cpu
# Bytes 40 to 47 lead to the section headers.
chmod 755 ours
dd if=/dev/zero of=ours bs=1 seek=40 count=8 conv=notrunc status=none
expect_findings 1 ./ours no-sections

# GCC's private function, and private data that the program copies.
cat >private.c <<'END'
extern void sarray_free(void), absent(void) __attribute__((weak));
extern int nbuckets;
int main(void) { sarray_free(); return absent ? 0 : nbuckets; }
END
compile c private.c -lobjc -o private
expect_findings 1 ./private missing-symbol
expect_output "['nbuckets', 'sarray_free']" \
    from_json ./private '[missing["symbol"] for missing in it["missing_symbols"]]'

compile gcc main.o root.m -l:libobjc.a -o embedded
expect_findings 1 ./embedded other-runtime

compile apple -w main.c root.m "$TEST_LIBDIR/libobjc.so.4" "-Wl,-rpath,$TEST_LIBDIR" -o unregistered
expect_findings 1 ./unregistered no-start-object
compile apple -w main.c root.m "-L$TEST_LIBDIR" -lobjc -o no-rpath
expect_findings 0 ./no-rpath needs-objc-run
objcopy --rename-section objc_classlist=dropped no-rpath listless
expect_findings 1 ./listless lost-class-list needs-objc-run

cat >blocks.m <<'END'
void *_NSConcreteStackBlock[32];
void *_Block_copy(const void *block) { return (void *)block; }
int main(int count, char **arguments) { return ^{ return count; }(); }
END
build apple -w -fblocks blocks.m root.m -o own-blocks
expect_findings 1 ./own-blocks other-blocks-runtime

# A library changes underneath the program that was linked to it.
echo 'void helper(void) {}' >helper.m
cat >user.m <<'END'
@interface Root { Class isa; } @end
@interface Leaf : Root @end
@implementation Leaf @end
void helper(void);
int main(void) { helper(); }
END
build apple -w -shared -fPIC root.m helper.m -o libroot.so
build apple -w user.m "${here[@]}" -lroot -o user
expect_findings 0 ./user
build gcc -shared -fPIC root.m helper.m -o libroot.so
expect_findings 1 ./user class-of-other-abi undefined-symbol
build gcc main.o root.m -rdynamic "${here[@]}" -lroot -o twice
expect_findings 0 ./twice duplicate-class
compile c -shared -fPIC main.c -o libroot.so
expect_findings 1 ./user missing-class undefined-symbol
rm libroot.so
expect_findings 1 ./user missing-library
