#!/bin/bash
# objc-run --check passes real programs on the distribution's Foundation, and finds its traps.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/check.sh
. "$TEST_SOURCE/parts/check.sh"

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

for program in lsar plparse stexec; do
    expect_findings 0 "$program"
done
expect_output "True ['GCC']" from_json lsar '"gnustep-base" in it["foundation"], it["images"][0]["abis"]'

build_modern "$EXAMPLES/arc.m" -o arc
expect_findings 0 ./arc
expect_reported "GNUstep 1 ABI   ./arc"

echo '{ global: main; local: *; };' >version-script
build_modern "$EXAMPLES/arc.m" -s -shared -fPIC -Wl,--version-script=version-script -o hidden.so
expect_findings 0 ./hidden.so hidden-ivar-offsets
read -ra flags <<<"$(pkg-config --cflags libobjc-foundation)"
build gnustep-1.9 -w "${flags[@]}" "$EXAMPLES/arc.m" -lobjc -lgnustep-base -o alone
expect_findings 0 ./alone no-companion

echo 'int main(int count, char **arguments) { return ^{ return count - 1; }(); }' >block.m
echo '@interface Root @end @implementation Root @end' >>block.m
build gnustep-1.9 -w -fblocks -fno-pic -no-pie -fuse-ld=lld block.m -lgnustep-base -o copied-class
expect_findings 1 ./copied-class other-blocks-runtime
expect_failure 134 'its own copy' objc-run ./copied-class

foundation=('-Wl,--no-as-needed' -lgnustep-base)
echo '#include <objc/NSObject.h>
@interface NSConstantString : NSString { char *bytes; unsigned length; } @end
void NSLog(id, ...);
int main(void) { NSLog(@"text"); }' >literal.m
for flag in -fconstant-cfstrings -fno-constant-cfstrings; do
    build apple "$flag" literal.m "${foundation[@]}" -o literal
    expect_findings 1 ./literal apple-literals
    expect_reported libobjc-foundation
done

echo '#include <objc/NSObject.h>
int main(void) { return ![NSObject new]; }' >object.m
build apple object.m "${foundation[@]}" -o object
expect_findings 0 ./object built-in-nsobject

root_class NSArray >array.m
build gcc main.o array.m -rdynamic "${foundation[@]}" -o rival
expect_findings 1 ./rival duplicate-class two-foundations
