// While a category loads, a send reaches the old method or the new; afterwards only the new.
//
// plugin: category.m -w

#include "parts/racing.h"

@implementation Target
- (int)version {
    return 1;
}
@end

static Target *object;
static int loaded;

static void send(void) {
    static __thread int last;
    int was_loaded = flag_is_set(&loaded);
    int seen = [object version];
    CHECK(seen == 2 || (seen == 1 && !was_loaded && last != 2));
    last = seen;
}

static void load(void) {
    open_plugin("category");
    set_flag(&loaded);
}

int main(void) {
    object = [new_subclass([Target class], "Leaf") new];
    race(send, load);
    [object release];
}
