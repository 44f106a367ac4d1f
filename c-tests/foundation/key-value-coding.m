// Key-value coding of an ivar with no accessor follows the ivar's ownership.
//
// abi: foundation

#import "parts/mortal.h"

@interface Holder : NSObject {
  @public
    __weak id _delegate;
    __weak id target;
    id _content;
    int _size;
}
@property(weak, readonly) id owner;
@end

@implementation Holder
@end

static void is_weak(NSString *key) {
    Holder *holder = [Holder new];
    KEPT Mortal *first = mortal(1), *second = mortal(2);
    @autoreleasepool {
        [holder setValue:first forKey:key];
        CHECK([holder valueForKey:key] == first);
        [holder setValuesForKeysWithDictionary:@{key : second}];
        CHECK([holder valueForKeyPath:key] == second);
    }
    CHECK_EQ(mortals, 2);
    second = nil;
    CHECK(mortals == 1 && ![holder valueForKey:key]);
}

static void replaces_a_direct_store(void) {
    Holder *holder = [Holder new];
    KEPT Mortal *object = mortal(1);
    holder->_delegate = object;
    [holder setValue:nil forKey:@"delegate"];
    CHECK(mortals == 1 && !holder->_delegate);
}

static void leaves_other_ivars_alone(void) {
    KEPT Holder *holder = [Holder new];
    [holder setValue:mortal(1) forKey:@"content"];
    [holder setValue:mortal(2) forKey:@"content"];
    [holder setValue:@5 forKey:@"size"];
    CHECK(mortals == 1 && [holder->_content number] == 2 && holder->_size == 5);
}

int main(void) {
    STEP(is_weak(@"delegate"));
    STEP(is_weak(@"_delegate"));
    STEP(is_weak(@"target"));
    STEP(is_weak(@"owner"));
    STEP(replaces_a_direct_store());
    STEP(leaves_other_ivars_alone());
}
