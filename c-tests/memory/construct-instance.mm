// An object can be built and taken apart in memory that the program owns.
//
// abi: apple

#include "TestRoot.h"
#include "Tracked.h"

struct Member {
    Member() {
        note("construct");
    }

    ~Member() {
        note("destroy");
    }
};

@interface Placed : NSObject {
    Member member;
}
@end

@implementation Placed
@end

int main() {
    static char key;
    alignas(16) char storage[64] = {};
    CHECK(class_getInstanceSize([Placed class]) <= sizeof storage);

    id object = objc_constructInstance([Placed class], storage);
    CHECK_EQ(object, storage);
    CHECK_EQ([object class], [Placed class]);
    CHECK_NOTES("construct");

    id value = [Tracked newLabelled:"association"];
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    id weak;
    objc_initWeak(&weak, object);

    CHECK_EQ(objc_destructInstance(object), storage);
    CHECK_NOTES("destroy association");
    CHECK_EQ(weak, nil);
    objc_destroyWeak(&weak);

    CHECK_EQ(objc_constructInstance(Nil, storage), nil);
    CHECK_EQ(objc_constructInstance([Placed class], nullptr), nil);
    CHECK_EQ(objc_destructInstance(nil), nullptr);
}
