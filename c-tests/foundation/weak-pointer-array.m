// A weak NSPointerArray has null in the place of an object that has died.
//
// abi: foundation

#import "parts/mortal.h"

// Debian 13 still has this method, but no longer declares it.
@interface NSPointerArray (Old)
+ (id)pointerArrayWithWeakObjects;
@end

// The members' numbers as digits, with 0 for null.
static const char *digits(NSPointerArray *array) {
    static char text[16];
    size_t length = 0;
    @autoreleasepool {
        for (Mortal *each in (id<NSFastEnumeration>)array) {
            CHECK([array pointerAtIndex:length] == (__bridge void *)each);
            text[length++] = (char)('0' + each.number);
        }
    }
    CHECK_EQ(array.count, length);
    text[length] = '\0';
    return text;
}

static void forgets(NSPointerArray *array) {
    KEPT Mortal *one = mortal(1), *two = mortal(2), *three = mortal(3), *four = mortal(4);
    [array addPointer:(__bridge void *)one];
    [array addPointer:(__bridge void *)three];
    [array insertPointer:(__bridge void *)two atIndex:1];
    [array addPointer:NULL];
    NSPointerArray *copy = [array copy];
    CHECK_STR(digits(array), "1230");

    two = nil;
    CHECK_EQ(mortals, 3);
    CHECK_STR(digits(array), "1030");
    CHECK_STR(digits(copy), "1030");
    @autoreleasepool {
        CHECK([array isEqual:copy] && [array.allObjects isEqual:@[ one, three ]]);
    }
    [copy compact];
    CHECK_STR(digits(copy), "13");

    [array replacePointerAtIndex:1 withPointer:(__bridge void *)four];
    [array removePointerAtIndex:0];
    CHECK_STR(digits(array), "430");
    three = nil;
    CHECK_STR(digits(array), "400");
    CHECK_STR(digits(copy), "10");
    array.count = 0;
    array.count = 2;
    CHECK_STR(digits(array), "00");
    CHECK_RAISES(NSRangeException, [array pointerAtIndex:2]);
    CHECK_RAISES(NSRangeException, [array insertPointer:NULL atIndex:3]);
    CHECK_RAISES(NSRangeException, [array removePointerAtIndex:2]);
}

static void grows(void) {
    NSPointerArray *array = [NSPointerArray weakObjectsPointerArray];
    NSMutableArray *owners = [NSMutableArray array];
    for (int number = 1; number <= 1000; number++) {
        Mortal *object = mortal(number);
        [owners addObject:object];
        [array addPointer:(__bridge void *)object];
    }
    [owners removeObjectsInRange:NSMakeRange(0, 999)];
    [array compact];
    CHECK([array.allObjects isEqual:owners] && array.count == 1);
}

int main(void) {
    STEP(forgets([NSPointerArray weakObjectsPointerArray]));
    STEP(forgets([NSPointerArray pointerArrayWithWeakObjects]));
    STEP(forgets([NSPointerArray pointerArrayWithOptions:NSPointerFunctionsWeakMemory]));
    STEP(forgets([NSPointerArray
        pointerArrayWithPointerFunctions:[[NSPointerArray weakObjectsPointerArray] pointerFunctions]]));
    STEP(grows());
}
