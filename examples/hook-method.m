// Wraps a method with class_replaceMethod, keeping the old implementation to call.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Shop : NSObject
@end

@implementation Shop
- (int)priceOf:(int)items {
    return items * 10;
}
@end

static int (*original)(id, SEL, int);

static int discounted(id self, SEL _cmd, int items) {
    int price = original(self, _cmd, items);
    printf("hook: taking 5 off %d\n", price);
    return price - 5;
}

int main(void) {
    Shop *shop = [Shop new];
    printf("before: %d\n", [shop priceOf:3]);

    // The method exists, so it keeps its types.
    IMP hook = (IMP)(void *)discounted;
    original = (void *)class_replaceMethod([Shop class], @selector(priceOf:), hook, NULL);

    printf("after: %d\n", [shop priceOf:3]);
    [shop release];
}
