// Every kind of argument and result survives a cache miss that runs user code, and then a hit.

#include "Calculator.h"
#include "TestRoot.h"
#include "parts/scramble.h"

typedef int Vector __attribute__((vector_size(16)));

@interface Calculator (Extras)
- (double)digitsOfPairs:(int)count, ...;
- (Vector)sum:(Vector)a :(Vector)b :(Vector)c :(Vector)d :(Vector)e :(Vector)f :(Vector)g
             :(Vector)h;
- (_Complex long double)conjugate:(_Complex long double)value;
@end

@implementation Calculator (Extras)
// On x86-64 this relies on the count of vector registers that the caller left in al.
- (double)digitsOfPairs:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    double number = 0;
    for (int i = 0; i < count; i++) {
        number = number * 10 + va_arg(arguments, int);
        number = number * 10 + va_arg(arguments, double);
    }
    va_end(arguments);
    return number;
}
- (Vector)sum:(Vector)a :(Vector)b :(Vector)c :(Vector)d :(Vector)e :(Vector)f :(Vector)g
             :(Vector)h {
    return a + b + c + d + e + f + g + h;
}
- (_Complex long double)conjugate:(_Complex long double)value {
    return ~value;
}
@end

// Borrows each of Calculator's methods when it is first sent.
@interface Borrower : TestRoot
@end

@implementation Borrower
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    Method method = class_getInstanceMethod([Calculator class], selector);
    if (method) {
        class_addMethod(self, selector, method_getImplementation(method),
                        method_getTypeEncoding(method));
    }
    scramble_argument_registers();
    return method != NULL;
}
@end

static void check_extras(Calculator *receiver) {
    CHECK([receiver digitsOfPairs:7, 1, 2., 3, 4., 5, 6., 7, 8., 9, 1., 2, 3., 4, 5.] ==
          12345678912345);

    Vector v = {1, 2, 3, 4};
    Vector sum = [receiver sum:v :v * 2 :v * 4 :v * 8 :v * 16 :v * 32 :v * 64 :v * 128];
    for (int lane = 0; lane < 4; lane++) {
        CHECK_EQ(sum[lane], v[lane] * 255);
    }

    _Complex long double value = 1.5L;
    __imag__ value = 2.5L;
    value = [receiver conjugate:value];
    CHECK(__real__ value == 1.5L && __imag__ value == -2.5L);
}

int main(void) {
    id borrower = [Borrower new];
    for (int round = 0; round < 2; round++) {
        check_calculations(borrower);
        check_extras(borrower);
    }
    [borrower release];
    return 0;
}
