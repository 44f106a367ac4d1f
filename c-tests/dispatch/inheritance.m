// A send finds the nearest method up the superclass chain, for instances and for classes, and
// super starts above the class that the sending method was written in.

#include "TestRoot.h"

@interface Shape : TestRoot
@end

@implementation Shape
+ (int)generation {
    return 1;
}
+ (Class)receivingClass {
    return self;
}
- (int)sides {
    return 0;
}
- (int)depth {
    return 1;
}
- (int)sidesThroughSelf {
    return [self sides];
}
@end

@interface Rectangle : Shape
@end

@implementation Rectangle
+ (int)generation {
    return [super generation] + 1;
}
+ (Class)receivingClass {
    return [super receivingClass];
}
- (int)sides {
    return 4;
}
- (int)depth {
    return [super depth] + 1;
}
@end

@interface Square : Rectangle
@end

@implementation Square
@end

@interface Square (Deeper)
@end

@implementation Square (Deeper)
+ (int)generation {
    return [super generation] + 1;
}
- (int)depth {
    return [super depth] + 1;
}
@end

int main(void) {
    Shape *shape = [Shape new];
    Square *square = [Square new];

    // The first round misses the cache and the second hits it.
    for (int round = 0; round < 2; round++) {
        CHECK_EQ([shape sides], 0);
        CHECK_EQ([square sides], 4);
        CHECK_EQ([square sidesThroughSelf], 4);
        CHECK_EQ([square depth], 3);
        CHECK_EQ([shape depth], 1);
        CHECK_EQ([Square generation], 3);
        CHECK_EQ([Shape generation], 1);
        CHECK_EQ([Square receivingClass], object_getClass(square));
    }

    [shape release];
    [square release];
    return 0;
}
