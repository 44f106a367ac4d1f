#import <Foundation/Foundation.h>
#include <objc/runtime.h>

static int initialized;

@interface Base : NSObject
@end

@implementation Base
+ (void)initialize { initialized++; }
+ (int)number { return 1; }
@end

@interface Derived : Base
@end

@implementation Derived
+ (int)number { return 2; }
@end

@interface Scanned : Base
@end

@implementation Scanned
@end

@interface Swapped : Base
@end

@implementation Swapped
@end

int main(void) {
    [NSObject class];
    Method method = class_getClassMethod(objc_getClass("Scanned"), @selector(plugInName));
    printf("%s, %d initialized; ", method ? "found" : "missing", initialized);

    Class swapped = objc_getClass("Swapped");
    object_setClass(swapped, objc_getMetaClass("Derived"));
    class_getInstanceSize(swapped);
    printf("%d %d\n", [swapped number], [Derived number]);
    return 0;
}
