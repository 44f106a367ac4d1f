// Blocks in properties and collections, and given to Foundation's methods.

#import "cases.h"

typedef int (^Counter)(void);

@interface Button : NSObject
@property(copy) Counter action;
@end

@implementation Button
@end

static Counter counter_from(int start) {
    Tracked *captured = [Tracked new];
    __block int next = start;
    return ^{
        [captured checkAlive];
        return next++;
    };
}

static void stored(void) {
    Button *button = [Button new];
    NSMutableArray *list = [NSMutableArray array];
    NSDictionary *table;
    @autoreleasepool {
        button.action = counter_from(1);
        [list addObject:counter_from(10)];
        table = @{@"count" : [counter_from(100) copy]};
    }
    CHECK_EQ(button.action(), 1);
    CHECK_EQ(((Counter)[button valueForKey:@"action"])(), 2);
    CHECK_EQ(((Counter)[list copy][0])(), 10);
    CHECK_EQ(((Counter)table[@"count"])(), 100);
    CHECK([list containsObject:list[0]]);
}

static void called_at_once(void) {
    NSArray *words = @[ @"pear", @"fig", @"apple" ];
    __block NSString *joined = @"";
    [words enumerateObjectsUsingBlock:^(id word, NSUInteger index, BOOL *stop) {
        joined = [joined stringByAppendingString:word];
        *stop = index == 1;
    }];
    CHECK_STR(joined.UTF8String, "pearfig");

    NSArray *sorted = [words sortedArrayUsingComparator:^NSComparisonResult(id left, id right) {
        return [(NSString *)left compare:right];
    }];
    CHECK([sorted isEqual:@[ @"apple", @"fig", @"pear" ]]);
}

// Foundation copies these blocks itself, and calls them after their frame has gone.
__attribute__((noinline)) static NSOperation *operation_adding_to(NSMutableArray *log) {
    Tracked *captured = [Tracked new];
    NSOperation *operation = [NSBlockOperation blockOperationWithBlock:^{
        [captured checkAlive];
        [log addObject:@"ran"];
    }];
    [operation setCompletionBlock:^{
        [log addObject:@"completed"];
    }];
    return operation;
}

static void called_later(void) {
    NSMutableArray *log = [NSMutableArray array];
    [operation_adding_to(log) start];
    CHECK([log isEqual:@[ @"ran", @"completed" ]]);
}

void test_blocks(void) {
    stored();
    called_at_once();
    called_later();
}
