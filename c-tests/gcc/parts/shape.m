// Compiled once by each compiler, with its own names for COPY and ADOPTER.

#include <objc/Object.h>

@protocol Named
+ (const char *)name;
@end

@protocol Shape <Named>
- (int)sides;
@optional
- (int)corners;
@end

@interface ADOPTER : Object <Shape>
@end

@implementation ADOPTER
+ (const char *)name {
    return "circle";
}
- (int)sides {
    return 1;
}
@end

Protocol *COPY(void) {
    return @protocol(Shape);
}
