#!/bin/bash
# --inspect writes the matching classes as declarations.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

build_part apple counter
expect_output "\
// Apple ABI, $PWD/counter
@interface Counter : TestRoot <Ticking> {
    int ticks; // +8
    char *labels[2]; // +16
}
@property(readonly) int ticks;
+ (void)reset;
- (double)add:(long)arg1 from:(id)arg2;
- (void)tick;
- (int)ticks;
@end

// Apple ABI, $PWD/counter
@interface LoudCounter : Counter
- (void)tick;
@end" report objc-run '--inspect=*Counter' ./counter
expect_output "objc[pid]: no class matches Absent*" report objc-run '--inspect=Absent*' ./counter

for pair in gcc:GCC gnustep-1.9:'GNUstep 1' gnustep-2.2:'GNUstep 2'; do
    build_part "${pair%:*}" counter
    report objc-run --inspect ./counter >all
    expect_lines all <<END
// ${pair#*:} ABI, $PWD/counter
@interface Counter : TestRoot <Ticking> {
+ (void)reset;
- (double)add:(long)arg1 from:(id)arg2;
@interface LoudCounter : Counter
@interface TestRoot {
    Class isa; // +0
END
done
