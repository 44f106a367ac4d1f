// A class whose weakly imported superclass is missing is dropped, and a category on it is skipped.
//
// abi: apple

#include "TestRoot.h"

__attribute__((weak_import))
@interface Missing : NSObject
@end

@implementation Missing (Extra)
+ (void)load {
    note("category");
}
@end

@interface Orphan : Missing
@end

@implementation Orphan
+ (void)load {
    note("orphan");
}
@end

@interface Present : NSObject
@end

@implementation Present
+ (void)load {
    note("present");
}
@end

int main(void) {
    CHECK_NOTES("present");
    CHECK_EQ([Missing class], Nil);
    CHECK_EQ([Orphan class], Nil);
    CHECK_EQ(objc_getClass("Orphan"), Nil);
    return 0;
}
