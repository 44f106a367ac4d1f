// A pop also releases whatever the dying objects autorelease, however much that is.

#include "TestRoot.h"
#include "Tracked.h"

@interface Hydra : Tracked {
  @public
    int generations;
}
@end

@implementation Hydra
- (void)dealloc {
    void *own = objc_autoreleasePoolPush();
    [[Tracked new] autorelease];
    objc_autoreleasePoolPop(own);

    if (generations > 0) {
        Hydra *heir = [[Hydra new] autorelease];
        heir->generations = generations - 1;
        for (int i = 0; i < 2000; i++) {
            [[Tracked new] autorelease];
        }
    }
    [super dealloc];
}
@end

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    id bystander = [[Tracked new] autorelease];

    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; i < 2; i++) {
        Hydra *hydra = [[Hydra new] autorelease];
        hydra->generations = 3;
    }
    objc_autoreleasePoolPop(pool);
    CHECK_EQ(live_objects(), 1);

    [bystander checkAlive];
    objc_autoreleasePoolPop(outer);
    CHECK_EQ(live_objects(), 0);
}
