// The functions that Apple's runtime and libobjc2 keep for old code do what their replacements do.

#include "TestRoot.h"

@interface Box : TestRoot {
  @public
    int contents;
}
@end

@implementation Box
- (void)put:(int)first and:(int)second {
    contents = first + second;
}
@end

int main(void) {
    Class cls = [Box class];
    SEL put = @selector(put:and:), absent = sel_registerName("absent");
    CHECK(class_respondsToMethod(cls, put) && !class_respondsToMethod(cls, absent));
    CHECK_EQ(class_lookupMethod(cls, put), class_getMethodImplementation(cls, put));
    CHECK_EQ(method_get_number_of_arguments(class_getInstanceMethod(cls, put)), 4);

    Box *box = class_createInstanceFromZone(cls, sizeof(long), NULL);
    box->contents = 7;
    *(long *)object_getIndexedIvars(box) = 8;
    Box *copy = object_copyFromZone(box, sizeof(long), NULL);
    CHECK(copy != box && copy->contents == 7 && *(long *)object_getIndexedIvars(copy) == 8);
    object_dispose(box);
    object_dispose(copy);

    _objc_flush_caches(cls);
    _objc_flush_caches(Nil);
    box = [cls new];
    [box put:1 and:2];
    CHECK_EQ(box->contents, 3);
    [box release];

    void *state = NULL;
    int classes = 0, boxes = 0;
    for (Class each; (each = objc_next_class(&state)); classes++) boxes += each == cls;
    CHECK_EQ(classes, objc_getClassList(NULL, 0));
    CHECK_EQ(boxes, 1);
}
