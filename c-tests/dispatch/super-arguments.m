// A super send keeps its receiver, arguments and result, through a miss and through a hit.

#include "Calculator.h"
#include "TestRoot.h"

@interface Middle : Calculator
@end

@implementation Middle
- (id)receiver {
    return self;
}
@end

@interface Relay : Middle
@end

@implementation Relay
- (id)receiver {
    return [super receiver];
}
- (long double)halfLongDouble:(long double)value {
    return [super halfLongDouble:value];
}
- (Mixed)doubledMixed:(Mixed)mixed {
    return [super doubledMixed:mixed];
}
- (Rect)swappedRect:(Rect)rect {
    return [super swappedRect:rect];
}
- (long)digits:(char)a :(short)b :(int)c :(long)d :(int)e :(long)f :(char)g :(short)h :(long)i {
    return [super digits:a :b :c :d :e :f :g :h :i];
}
- (Big)everything:(int)a :(Point)b :(Big)c :(double)d :(Range)e :(Range)f :(Mixed)g {
    return [super everything:a :b :c :d :e :f :g];
}
@end

int main(void) {
    Relay *relay = [Relay new];
    for (int round = 0; round < 2; round++) {
        CHECK_EQ([relay receiver], relay);
        check_calculations(relay);
    }
    [relay release];
    return 0;
}
