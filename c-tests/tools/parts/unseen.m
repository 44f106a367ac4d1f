// A root class whose objects never pass through the runtime. An argument adds one that does.

#include "TestRoot.h"

ROOT_CLASS
@interface Homemade {
    Class isa;
}
@end

@implementation Homemade
+ (id)new {
    static Class storage;
    storage = self;
    return (id)&storage;
}
@end

int main(int count, char **arguments) {
    [Homemade new];
    if (count > 1 && *arguments[1]) {
        [TestRoot new];
    }
}
