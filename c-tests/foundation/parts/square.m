// Writes inherited ivars from a subclass, a category and a function, and prints what gcc's code reads.

#import "shape.h"

@interface Square : Shape {
    int _own;
}
@end

@implementation Square
- (void)fill {
    _tag = 's';
    _low = 5, _straddling = 1234, _high = 99;
    _own = -1;
}
@end

@implementation Shape (Naming)
- (void)rename {
    _name = @"square";
    _range.length = 7;
}
@end

@implementation NSPort (Validity)
- (BOOL)isValidByIvar {
    return _is_valid;
}
@end

static Square *square;

#ifndef MAKE_IN_MAIN
__attribute__((constructor))
#endif
static void make(void) {
    square = [Square new];
    [square fill];
}

__attribute__((visibility("default"))) int main(void) {
    @autoreleasepool {
#ifdef MAKE_IN_MAIN
        make();
#endif
        [square rename];
        square->_width = 2.5;
        NSPort *port = [NSPort port];
        [port invalidate];
        puts([square summary].UTF8String);
        return [port isValidByIvar];
    }
}
