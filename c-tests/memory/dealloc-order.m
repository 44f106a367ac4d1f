// An object ends in stages: -dealloc, strong variables from subclass to base, associations.
//
// flags: -fobjc-arc

#include "TestRoot.h"
#include "Tracked.h"

static __weak id watcher;

@interface Base : TestRoot
@property(nonatomic, strong) id inBase;
@end

@implementation Base
- (void)dealloc {
    note("base-dealloc");
}
@end

@interface Derived : Base
@property(nonatomic, strong) id inDerived;
@property(nonatomic, weak) id outsider;
@end

@implementation Derived
- (void)dealloc {
    note(watcher ? "visible" : "hidden");
    note("derived-dealloc");
}
@end

int main(void) {
    static char key;
    id outsider = [Tracked new];
    @autoreleasepool {
        Derived *object = [Derived new];
        object.inBase = [Tracked newLabelled:"base-variable"];
        object.inDerived = [Tracked newLabelled:"derived-variable"];
        object.outsider = outsider;
        objc_setAssociatedObject(object, &key, [Tracked newLabelled:"association"],
                                 OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        watcher = object;
    }
    CHECK_NOTES("hidden derived-dealloc base-dealloc derived-variable base-variable association");

    // Its death would write to the freed object if the weak variable were still registered.
    [outsider checkAlive];
    outsider = nil;
    CHECK_EQ(live_objects(), 0);
}
