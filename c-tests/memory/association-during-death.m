// A value that associates more with its dying owner leaves nothing behind.

#include "TestRoot.h"
#include "Tracked.h"

@interface Bequest : Tracked {
  @public
    id owner;
}
@end

@implementation Bequest
- (void)dealloc {
    id heir = [Tracked newLabelled:"heir"];
    objc_setAssociatedObject(owner, self, heir, OBJC_ASSOCIATION_RETAIN);
    [heir release];
    [super dealloc];
}
@end

int main(void) {
    id owner = [TestRoot new];
    Bequest *bequest = [Bequest newLabelled:"bequest"];
    bequest->owner = owner;
    objc_setAssociatedObject(owner, &owner, bequest, OBJC_ASSOCIATION_RETAIN);
    [bequest release];
    [owner release];
    CHECK_NOTES("bequest heir");
}
