// A method added to one object affects no other, and the object seems to keep its class.
//
// abi: gnustep

#include "TestRoot.h"
#include "sending.h"

@interface Counter : TestRoot
@end

@implementation Counter
- (int)value {
    return 10;
}
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

// As gnustep-base's KVO does it: the isa word leads to the hidden class, and word 8 of that on.
static int one_more_than_super(id self, SEL selector) {
    Class *hidden = *(Class **)self;
    struct objc_super above = {self, hidden[1]};
    return call_int(objc_msg_lookup_super(&above, selector), self, selector) + 1;
}

int main(void) {
    Counter *special = [Counter new];
    Counter *plain = [Counter new];
    SEL value = @selector(value);
    CHECK_EQ([special value], 10);
    int classes = objc_getClassList(NULL, 0);

    CHECK(object_addMethod_np(special, value, AS_IMP(one_more_than_super), INT_METHOD));
    CHECK(!object_addMethod_np(special, value, AS_IMP(returns_1), INT_METHOD));
    CHECK_EQ([special value], 11);
    CHECK_EQ([plain value], 10);
    CHECK_EQ(object_getClass(special), [Counter class]);
    CHECK_STR(object_getClassName(special), "Counter");
    CHECK_EQ(objc_getClassList(NULL, 0), classes);

    IMP replaced = object_replaceMethod_np(special, value, AS_IMP(returns_2), INT_METHOD);
    CHECK_EQ(replaced, one_more_than_super);
    CHECK_EQ([special value], 2);

    CHECK_EQ(object_replaceMethod_np(special, @selector(own), AS_IMP(returns_3), INT_METHOD), NULL);
    CHECK_EQ(send_int(special, @selector(own)), 3);
    CHECK(![plain respondsToSelector:@selector(own)]);

    // The object still inherits what its class gains later.
    class_addMethod([Counter class], @selector(late), AS_IMP(returns_1), INT_METHOD);
    CHECK_EQ(send_int(special, @selector(late)), 1);

    [special release];
    CHECK_NOTES("dealloc");
    // This one is likely to take the same address.
    Counter *successor = [Counter new];
    CHECK_EQ([successor value], 10);
    [successor release];
    [plain release];
    return 0;
}
