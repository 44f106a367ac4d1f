#!/bin/bash
# The lldb script prints objects and selectors, breaks on methods and steps through sends.
#
# debug: no (it tests the script)
# timeout: 400

# shellcheck source=c-tests/tools/parts/lldb.sh
. "$TEST_SOURCE/parts/lldb.sh"

prints_and_steps() {
    debug_sends 'objc-print square' 'objc-print made' 'objc-print small' 'objc-print nothing' \
        'objc-print 16' 'objc-selector 16' 'frame variable action shape' \
        objc-step objc-step finish finish next objc-step finish next objc-step objc-step \
        finish next objc-step finish objc-step
    expect_lines session <<'END'
<Square 0x...> {
  sides = 4
  next = <Shape 0x...>
  action = @selector(scaled:)
}
<Made\x1b[1m 0x...> {
  extra = -7
<Small 0x..., tagged: 42>
nil
0x... <not an object>
0x... <not a selector>
(SEL) action = @selector(scaled:)
(Shape *) shape = <Shape 0x...>
#0 -[Square scaled:](self=<Square 0x...>, _cmd=@selector(scaled:), factor=2)
#0 -[Shape scaled:](self=<Square 0x...>, _cmd=@selector(scaled:), factor=2)
#0 -[Square scaled:](self=<Square 0x...>, _cmd=@selector(scaled:), factor=3)
#0 -[Square place](self=<Square 0x...>, _cmd=@selector(place))
#0 +[Square made](self=<class Square>, _cmd=@selector(made))
#0 -[Square scaled:](self=<Square 0x...>, _cmd=@selector(scaled:), factor=1)
END
}

# The breakpoints are set before the program starts, and follow it into a second run.
breaks_on_methods() {
    debug "$LLDB_SCRIPT" 'objc-break +[Square made]' 'objc-break -[Square inherited]' \
        'objc-break -[Shape added]' 'objc-break -[Square place]' 'objc-delete -[Square place]' \
        'objc-break Square' run continue continue continue continue run
    expect_lines session <<<$'-[Shape added]: pending until the method exists.
error: Name a method as -[Class selector] or +[Class selector].'
    expect_output "\
+[Square made](self=<class Square>, _cmd=@selector(made))
-[Shape inherited](self=<Square 0x...>, _cmd=@selector(inherited))
added(self=<Shape 0x...>, selector=@selector(added))
replacement(self=<Shape 0x...>, selector=@selector(added))
+[Square made](self=<class Square>, _cmd=@selector(made))" sed -n 's/^#0 //p' session
}

for abi in apple ${TEST_FULL:+gcc-clang gnustep-1.9 gnustep-2.2}; do
    echo "$abi"
    build_part "$abi" debugged -g
    prints_and_steps
    breaks_on_methods
done
