// Everyday work with Foundation under ARC, for a gnustep-base that was built for libobjc2.
#import <Foundation/Foundation.h>
#include <stdio.h>
#include <string.h>

#include "support.h"

enum { RECORDS = 3000, CHANGES = 10000 };

@interface Person : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic) long age;
@property(nonatomic) Person *partner;
@end

@implementation Person
@end

static NSString *name_of(long number) {
    return [NSString stringWithFormat:@"person number %ld", number];
}

static void collections(void) {
    NSMutableArray *people = [NSMutableArray array];
    NSMutableDictionary *by_name = [NSMutableDictionary dictionary];
    NSMutableSet *ages = [NSMutableSet set];
    for (long i = 0; i < RECORDS; i++) {
        Person *person = [Person new];
        person.name = name_of(i);
        person.age = i * 7919 % RECORDS;
        [people addObject:person];
        by_name[person.name] = person;
        [ages addObject:@(person.age % 100)];
    }
    [people sortUsingComparator:^(Person *first, Person *second) {
        return [@(first.age) compare:@(second.age)];
    }];
    long expected_age = 0;
    for (Person *person in people) {
        CHECK(person.age == expected_age++ && by_name[person.name] == person);
    }
    CHECK(ages.count == 100);
}

static void json(void) {
    NSMutableArray *records = [NSMutableArray array];
    for (long i = 0; i < RECORDS / 3; i++) {
        [records addObject:@{@"name" : name_of(i), @"age" : @(i), @"tags" : @[ @"red", @"green" ]}];
    }
    NSData *text = [NSJSONSerialization dataWithJSONObject:records options:0 error:NULL];
    CHECK([[NSJSONSerialization JSONObjectWithData:text options:0 error:NULL] isEqual:records]);
}

static void key_value_coding(void) {
    Person *person = [Person new];
    person.partner = [Person new];
    for (long i = 0; i < CHANGES; i++) {
        @autoreleasepool {
            [person setValue:@(i) forKey:@"age"];
            [person setValue:@"a name of some length" forKeyPath:@"partner.name"];
            CHECK([[person valueForKey:@"age"] longValue] == i);
        }
    }
    CHECK([person.partner.name hasPrefix:@"a name"]);
}

@interface Observer : NSObject
@property(nonatomic) long total;
@end

@implementation Observer
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    self.total += [change[NSKeyValueChangeNewKey] longValue];
}
@end

static void key_value_observing(void) {
    Person *person = [Person new];
    Observer *observer = [Observer new];
    [person addObserver:observer forKeyPath:@"age" options:NSKeyValueObservingOptionNew context:0];
    for (long i = 1; i <= CHANGES; i++) {
        @autoreleasepool {
            person.age = i;
        }
    }
    [person removeObserver:observer forKeyPath:@"age"];
    CHECK(observer.total == (long)CHANGES * (CHANGES + 1) / 2);
}

static const struct {
    const char *name;
    void (*run)(void);
} jobs[] = {
    {"collections", collections},
    {"json", json},
    {"key-value-coding", key_value_coding},
    {"key-value-observing", key_value_observing},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(argv[1], jobs[i].name) == 0) {
            @autoreleasepool {
                jobs[i].run();
            }
            printf("%s done\n", argv[1]);
            return 0;
        }
    }
    fprintf(stderr, "usage: %s JOB\n", argv[0]);
    return 2;
}
