// Two classes that nothing has used when main starts.

#include <objc/NSObject.h>

@interface Egg : NSObject
@end

@implementation Egg
@end

@interface Hen : Egg
@end

@implementation Hen
@end
