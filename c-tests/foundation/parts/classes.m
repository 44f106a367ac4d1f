// Subclasses of Foundation's classes, with synthesized variables, and categories on them.

#import "cases.h"

@interface Person : Tracked
@property(copy) NSString *name;
@property(strong) id belonging;
@property char initial;
@property NSRange span;
@end

@implementation Person
@end

@interface Employee : Person
@property(nonatomic, strong) id badge;
@property(nonatomic) double salary;
@end

@implementation Employee
- (NSString *)description {
    return [[super description] stringByAppendingString:@" at work"];
}
@end

// NSOperation has variables that its header hides from this ABI.
@interface Errand : NSOperation
@property(strong) id parcel;
@property int runs;
@end

@implementation Errand
- (void)main {
    self.runs++;
}
@end

@interface Pair : NSArray
@property(strong) id both;
@end

@implementation Pair
- (id)init {
    return self;
}

- (NSUInteger)count {
    return 2;
}

- (id)objectAtIndex:(NSUInteger)index {
    return self.both;
}
@end

@interface Witness : NSObject
@property(strong) id seen;
@end

@implementation Witness
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    self.seen = [object valueForKey:path];
}
@end

@implementation NSString (Doubling)
- (NSString *)doubled {
    return [self stringByAppendingString:self];
}
@end

static void synthesized_variables(void) {
    NSMutableString *name = [NSMutableString stringWithString:@"Ada"];
    Employee *ada = [Employee new];
    ada.name = name;
    ada.initial = 'A';
    ada.span = NSMakeRange(3, 4);
    ada.salary = 2.5;
    [name appendString:@"m"];
    CHECK_STR(ada.name.UTF8String, "Ada");
    CHECK_EQ(ada.initial, 'A');
    CHECK(NSEqualRanges(ada.span, NSMakeRange(3, 4)));
    CHECK([[ada valueForKey:@"salary"] doubleValue] == 2.5);
    CHECK_MATCHES(ada.description.UTF8String, "Employee.* at work$");
}

static void strong_variables_are_released(void) {
    int before = [Tracked live];
    @autoreleasepool {
        Employee *ada = [Employee new];
        ada.belonging = [Tracked new];
        ada.badge = [Tracked new];
        objc_setAssociatedObject(ada, &before, [Tracked new], OBJC_ASSOCIATION_RETAIN);
        CHECK_EQ([Tracked live], before + 4);
        [ada checkAlive];
    }
    CHECK_EQ([Tracked live], before);
}

static void other_superclasses(void) {
    Errand *errand = [Errand new];
    errand.parcel = [Tracked new];
    [errand start];
    CHECK([errand isFinished]);
    CHECK_EQ(errand.runs, 1);
    [errand.parcel checkAlive];

    Pair *pair = [Pair new];
    pair.both = @"x";
    CHECK_STR([pair componentsJoinedByString:@"+"].UTF8String, "x+x");
}

static void observing(void) {
    Person *person = [Person new];
    Witness *witness = [Witness new];
    person.belonging = [Tracked new];
    [person addObserver:witness forKeyPath:@"name" options:0 context:NULL];
    person.name = @"Grace";
    [person removeObserver:witness forKeyPath:@"name"];
    CHECK([witness.seen isEqual:@"Grace"]);
}

void test_classes(void) {
    synthesized_variables();
    strong_variables_are_released();
    other_superclasses();
    observing();
    CHECK_STR([@"ab" doubled].UTF8String, "abab");
    CHECK_STR([@(12).stringValue doubled].UTF8String, "1212");
}
