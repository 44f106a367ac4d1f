// Each kind of edit shows at the very next send, in every subclass that inherits the method and on
// every thread, although all of them had the old method cached.

#include "TestRoot.h"
#include "sending.h"

@interface Top : TestRoot
@end

@implementation Top
- (int)value {
    return 0;
}
- (int)spare {
    return 9;
}
@end

@interface Middle : Top
@end

@implementation Middle
- (void)methodOfItsOwn {
}
@end

@interface Bottom : Middle
@end

@implementation Bottom
- (int)inheritedValue {
    return [super value];
}
@end

@interface Overrider : Middle
@end

@implementation Overrider
- (int)value {
    return -1;
}
@end

static id top, middle, bottom, overrider;
static int top_value, middle_value;

static void check_values(UNUSED int thread) {
    CHECK_EQ([top value], top_value);
    CHECK_EQ([middle value], middle_value);
    CHECK_EQ([bottom value], middle_value);
    CHECK_EQ([bottom inheritedValue], middle_value);
    CHECK_EQ([overrider value], -1);
}

static void expect(int at_top, int from_middle_down) {
    top_value = at_top;
    middle_value = from_middle_down;
    run_threads(2, check_values);
    check_values(0);
}

int main(void) {
    top = [Top new];
    middle = [Middle new];
    bottom = [Bottom new];
    overrider = [Overrider new];
    Method value = class_getInstanceMethod([Top class], @selector(value));
    Method spare = class_getInstanceMethod([Top class], @selector(spare));
    expect(0, 0);

    method_setImplementation(value, AS_IMP(returns_1));
    expect(1, 1);

    class_replaceMethod([Top class], @selector(value), AS_IMP(returns_2), INT_METHOD);
    expect(2, 2);

    CHECK_EQ([bottom spare], 9);
    method_exchangeImplementations(value, spare);
    expect(9, 9);
    CHECK_EQ([bottom spare], 2);

    class_addMethod([Middle class], @selector(value), AS_IMP(returns_3), INT_METHOD);
    expect(9, 3);

    method_setImplementation(value, AS_IMP(returns_1));
    expect(1, 3);
    return 0;
}
