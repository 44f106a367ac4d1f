// The objc_opt_ functions answer as the messages they stand for would, overrides included.
//
// abi: apple

#include <objc/objc-arc.h>

#include "TestRoot.h"
#include "sending.h"

@interface Plain : NSObject
@end

@implementation Plain
+ (void)initialize {
    note("initialize");
}
- (id)init {
    note("init");
    return [super init];
}
@end

static id answer_nil(UNUSED id self, SEL selector) {
    note("%s", sel_getName(selector));
    return nil;
}

static void override(Class cls, SEL selector) {
    CHECK(class_addMethod(cls, selector, AS_IMP(answer_nil), NULL));
}

int main(void) {
    Class plain = objc_getClass("Plain");
    id object = objc_opt_new(plain);
    CHECK_NOTES("initialize init");
    CHECK_EQ(objc_opt_self(object), object);
    CHECK_EQ(objc_opt_class(object), plain);
    CHECK_EQ(objc_opt_class(plain), plain);
    CHECK(objc_opt_isKindOfClass(object, [NSObject class]));
    CHECK(!objc_opt_isKindOfClass(object, [TestRoot class]));
    CHECK(objc_opt_respondsToSelector(object, @selector(init)));
    CHECK(!objc_opt_respondsToSelector(object, @selector(absent)));

    CHECK_EQ(objc_opt_new(Nil), nil);
    CHECK_EQ(objc_opt_self(nil), nil);
    CHECK_EQ(objc_opt_class(nil), Nil);
    CHECK(!objc_opt_isKindOfClass(nil, plain));
    CHECK(!objc_opt_respondsToSelector(nil, @selector(init)));

    // One at a time, so that no override is noticed for the sake of another.
    override(plain, @selector(self));
    CHECK_EQ(objc_opt_self(object), nil);
    CHECK_NOTES("self");
    override(plain, @selector(isKindOfClass:));
    CHECK(!objc_opt_isKindOfClass(object, plain));
    CHECK_NOTES("isKindOfClass:");
    override(plain, @selector(respondsToSelector:));
    CHECK(!objc_opt_respondsToSelector(object, @selector(init)));
    CHECK_NOTES("respondsToSelector:");
    override(plain, @selector(class));
    CHECK_EQ(objc_opt_class(object), Nil);
    CHECK_NOTES("class");
    override(metaclass_of(plain), @selector(new));
    CHECK_EQ(objc_opt_new(plain), nil);
    CHECK_NOTES("new");

    [object release];
    return 0;
}
