// ARC keeps an object alive until the pool is drained, for the sake of a pointer into it.
//
// abi: foundation

#import "parts/mortal.h"

// Returns the object with no reference in any pool. `mortals` is 1 for as long as it lives.
NS_RETURNS_RETAINED static id watched(NS_RELEASES_ARGUMENT id object) {
    objc_setAssociatedObject(object, "watch", mortal(1), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return object;
}

#define CHECK_OUTLIVES(type, object, getter)                      \
    STEP(const void *pointer = [(type *)watched(object) getter]; \
         CHECK(mortals == 1 && strcmp(pointer, "i") == 0))

int main(void) {
    int number = 1;
    CHECK_OUTLIVES(NSData, [[NSData alloc] initWithBytes:"i" length:2], bytes);
    CHECK_OUTLIVES(NSMutableData, [[NSMutableData alloc] initWithBytes:"i" length:2], mutableBytes);
    CHECK_OUTLIVES(NSString, [[NSMutableString alloc] initWithUTF8String:"i"], UTF8String);
    CHECK_OUTLIVES(NSValue, [[NSValue alloc] initWithBytes:&number objCType:"i"], objCType);

    // No other method keeps its receiver.
    STEP([(NSData *)watched([NSMutableData new]) length]; CHECK_EQ(mortals, 0));
}
