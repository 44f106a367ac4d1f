// Observes one object as key-value observing does: by moving it to a subclass made at run time.
#include <objc/NSObject.h>
#include <stdio.h>

@interface Person : NSObject
@property(nonatomic) int age;
@end

@implementation Person
- (void)dealloc {
    printf("a person aged %d is deallocated\n", _age);
    [super dealloc];
}
@end

static void observed_set_age(Person *self, SEL _cmd, int age) {
    int old = self.age;
    // This is what [super setAge:age] would do.
    struct objc_super above = {self, [Person class]};
    ((void (*)(struct objc_super *, SEL, int))(void *)objc_msgSendSuper)(&above, _cmd, age);
    printf("age changed from %d to %d\n", old, self.age);
}

static void observed_dealloc(id self, SEL _cmd) {
    puts("observation ends");
    struct objc_super above = {self, [Person class]};
    ((void (*)(struct objc_super *, SEL))(void *)objc_msgSendSuper)(&above, _cmd);
}

// Hides the subclass from those who ask with -class.
static Class observed_class(id self, __attribute__((unused)) SEL _cmd) {
    return class_getSuperclass(object_getClass(self));
}

int main(void) {
    Class observed = objc_allocateClassPair([Person class], "Observed_Person", 0);
    class_addMethod(observed, @selector(setAge:), (IMP)(void *)observed_set_age, "v@:i");
    class_addMethod(observed, @selector(dealloc), (IMP)(void *)observed_dealloc, "v@:");
    class_addMethod(observed, @selector(class), (IMP)(void *)observed_class, "#@:");
    objc_registerClassPair(observed);

    Person *watched = [Person new];
    Person *other = [Person new];
    object_setClass(watched, observed);
    printf("-class says %s; it is really %s\n", class_getName([watched class]),
           object_getClassName(watched));

    watched.age = 36;
    other.age = 85;
    [watched release];
    [other release];
    objc_disposeClassPair(observed);
}
