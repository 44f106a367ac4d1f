#!/bin/bash
# The gdb script prints objects and selectors, breaks on methods and steps through sends.
#
# debug: never (gdb words one error differently when the runtime has debugging information)
# timeout: 180

# shellcheck source=c-tests/tools/parts/gdb.sh
. "$TEST_SOURCE/parts/gdb.sh"

prints_values() {
    debug_sends 'objc-print square' 'objc-print made' 'objc-print small' 'objc-print nothing' \
        'objc-print 16' 'objc-print undeclared_name' 'objc-selector 16' 'print action' 'print shape' \
        'objc-print 0xd1a4000000000014'
    expect_lines session <<'END'
<Square 0x...> {
  sides = 4
  next = <Shape 0x...>
  label = "a\tlabel"
  action = @selector(scaled:)
  kind = <class Shape>
  corners = {0, -9}
}
<Made\x1b[1m 0x...> {
  extra = -7
<Small 0x..., tagged: 42>
nil
0x... <not an object>
No symbol "undeclared_name" in current context.
0x... <not a selector>
$1 = @selector(scaled:)
$2 = <Shape 0x...>
<string 0x..., tagged: "hi">
END
    # GNUstep 2's ABI records neither members' names nor bit-fields' widths.
    if [[ $abi == gnustep-2.2 ]]; then
        expect_lines session <<<"  place = {1.5, -2.0, 0.0}"
    else
        expect_lines session <<<$'  place = {x = 1.5, y = -2.0, z = 0.0}\n  isFilled = 1\n  colour = 21'
    fi
}

steps_through_sends() {
    debug_sends objc-step objc-step finish finish next objc-step finish next objc-step objc-step \
        finish next objc-step finish objc-step
    expect_lines session <<'END'
#0  -[Square scaled:] (self=<Square 0x...>, _cmd=@selector(scaled:), factor=2)
#0  -[Shape scaled:] (self=<Square 0x...>, _cmd=@selector(scaled:), factor=2)
#0  -[Square scaled:] (self=<Square 0x...>, _cmd=@selector(scaled:), factor=3)
sum += [nothing scaled:4];
#0  main ()
#0  -[Square place] (self=<Square 0x...>, _cmd=@selector(place))
#0  +[Square made] (self=<class Square>, _cmd=@selector(made))
#0  -[Square scaled:] (self=<Square 0x...>, _cmd=@selector(scaled:), factor=1)
END
}

breaks_on_methods() {
    debug_sends 'objc-break +[Square made]' 'objc-break -[Square inherited]' \
        'objc-break -[Shape added]' 'objc-break -[Square place]' 'objc-delete -[Square place]' \
        'objc-break Square' continue continue continue continue continue run
    expect_lines session <<<$'-[Shape added]: pending until the method exists.
Name a method as -[Class selector] or +[Class selector].'
    # The inherited method does not stop for a Shape, and the last line is of the second run.
    expect_output "\
+[Square made] (self=<class Square>, _cmd=@selector(made))
-[Shape inherited] (self=<Square 0x...>, _cmd=@selector(inherited))
added (self=<Shape 0x...>, selector=@selector(added))
replacement (self=<Shape 0x...>, selector=@selector(added))
+[Square made] (self=<class Square>, _cmd=@selector(made))" \
        sed -n 's/^Breakpoint [0-9]*, //p' session
}

breaks_in_accessor() {
    debug_sends 'objc-break -[Shape setNext:]' continue 'objc-print self'
    grep -q 'setNext:] (self=<Shape 0x...>, _cmd=@selector(setNext:), [a-z_]*=<Square' session ||
        fail "$(<session)"
    expect_lines session <<<"  next = nil"
}

for abi in "${ABIS[@]}" gnustep-1.9; do
    echo "$abi"
    build_part "$abi" debugged -g
    prints_values
    steps_through_sends
    breaks_on_methods
    breaks_in_accessor
done
