// The program that the gdb tests stop in. They start at the line marked "sends".

#include "TestRoot.h"

#include <objc/message.h>

typedef struct {
    double x, y, z;
} Place;

@interface Shape : TestRoot {
  @public
    int sides;
    id next;
}
@property(nonatomic, assign) id next;
- (int)scaled:(int)factor;
- (int)inherited;
@end

@interface Square : Shape {
  @public
    Place place;
    const char *label;
    SEL action;
    Class kind;
    short corners[2];
    unsigned isFilled : 1;
    unsigned colour : 5;
}
+ (int)made;
- (Place)place;
@end

@interface Shape (AddedLater)
- (int)added;
@end

@interface Small : TestRoot
@end

// gcc thinks that a synthesized setter ignores its argument.
#pragma GCC diagnostic ignored "-Wunused-parameter"

@implementation Shape
@synthesize next;
- (int)scaled:(int)factor {
    return sides * factor;
}
- (int)inherited {
    return sides;
}
@end

@implementation Square
+ (int)made {
    return 1;
}
- (int)scaled:(int)factor {
    return [super scaled:factor] + 1;
}
- (Place)place {
    return place;
}
@end

@implementation Small
@end

static int added(id self, SEL selector) {
    return self && selector;
}

static int replacement(id self, SEL selector) {
    return self && selector ? 2 : 0;
}

static id instance_of_new_class(void) {
    Class cls = objc_allocateClassPair([Shape class], "Made\033[1m", 0);
    class_addIvar(cls, "extra", sizeof(long), 3, "q");
    objc_registerClassPair(cls);
    id object = [cls new];
    *(long *)((char *)object + ivar_getOffset(class_getInstanceVariable(cls, "extra"))) = -7;
    return object;
}

static void *edit_methods(void *shape) {
    class_addMethod([Shape class], @selector(added), (IMP)(void (*)(void))added, "i@:");
    [(Shape *)shape added];
    class_replaceMethod([Shape class], @selector(added), (IMP)(void (*)(void))replacement, "i@:");
    [(Shape *)shape added];
    if (dlopen("./plugin.so", RTLD_NOW)) {
        [(Shape *)shape inherited];
        [objc_getClass("Plugin") made];
    }
    return NULL;
}

int main(void) {
    Shape *shape = [Shape new], *nothing = nil;
    Square *square = [Square new];
    shape->sides = 3;
    square->sides = 4;
    square->next = shape;
    square->place = (Place){1.5, -2, 0};
    square->label = "a\tlabel";
    SEL action = square->action = @selector(scaled:);
    square->kind = [Shape class];
    square->corners[1] = -9;
    square->isFilled = 1;
    square->colour = 21;
    objc_registerSmallObjectClass_np([Small class], 3);
    id small = (id)(42 << 3 | 3), made = instance_of_new_class();
    [square retain];  // A packed isa now holds a count.

    int sum = [square scaled:2];  // sends
    sum += [square scaled:3];
    sum += [nothing scaled:4];
    sum += [square place].x;
    sum += [square scaled:[Square made]];
    sum += [shape inherited];
    sum += [square inherited];
    [shape setNext:square];

    pthread_t thread;
    pthread_create(&thread, NULL, edit_methods, shape);
    pthread_join(thread, NULL);
    printf("sum %d\n", sum);
    return !(small && made && action);
}
