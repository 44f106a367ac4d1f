// C++ instance variables are constructed from the base down, and destroyed in reverse.
//
// abi: apple gnustep

#include "TestRoot.h"

template <int number> struct Member {
    int value = number;

    Member() {
        note("construct%d", number);
    }

    ~Member() {
        note("destroy%d", value);
    }
};

@interface Base : TestRoot {
    Member<1> first;
}
@end

@implementation Base
@end

// A class with nothing to construct must not repeat or hide its superclass's work.
@interface Middle : Base
@end

@implementation Middle
@end

@interface Leaf : Middle {
    Member<2> second;
}
@end

@implementation Leaf
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

int main() {
    [[Leaf new] release];
    CHECK_NOTES("construct1 construct2 dealloc destroy2 destroy1");
    object_dispose(class_createInstance([Middle class], 0));
    CHECK_NOTES("construct1 destroy1");
}
