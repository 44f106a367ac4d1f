// GNUstep's boxing hook names a class that stands for a foreign exception in handlers.
//
// abi: gnustep

#include <objc/hooks.h>

#include "TestRoot.h"
#include "parts/foreign.h"

@interface Box : TestRoot {
  @public
    Header *content;
}
@end

@implementation Box
+ (id)exceptionWithForeignException:(Header *)exception {
    Box *box = [[self new] autorelease];
    box->content = exception;
    return box;
}
@end

@interface Other : TestRoot
@end

@implementation Other
@end

static Class class_for(int64_t exception_class) {
    CHECK(exception_class == FOREIGN_CLASS);
    return [Box class];
}

int main(void) {
    _objc_class_for_boxing_foreign_exception = class_for;
    int boxes = 0;
    @autoreleasepool {
        @try {
            throw_foreign();
        } @catch (Other *wrong) {
            FAIL("the handler for another class ran");
        } @catch (Box *box) {
            CHECK_EQ(object_getClass(box), [Box class]);
            CHECK_EQ(box->content, &foreign);
            boxes++;
        }
    }
    CHECK_EQ(boxes, 1);
}
