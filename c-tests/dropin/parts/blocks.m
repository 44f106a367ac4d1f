// Foundation's block methods, when our blocks runtime has displaced Foundation's own.
#import <Foundation/Foundation.h>
#include <Block.h>

typedef int (^Counter)(void);

static Counter makeCounter(int start) {
    __block int next = start;
    return Block_copy(^{
        return next++;
    });
}

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSArray *words = [@"pear fig apple" componentsSeparatedByString:@" "];

    __block unsigned long letters = 0;
    [words enumerateObjectsUsingBlock:^(id word, NSUInteger index, BOOL *stop) {
        letters += [word length];
    }];
    printf("%lu letters\n", letters);

    NSArray *sorted = [words sortedArrayUsingComparator:^NSComparisonResult(id left, id right) {
        return [(NSString *)left compare:right];
    }];
    puts([[sorted componentsJoinedByString:@" "] UTF8String]);

    // Foundation's own _Block_copy would leave both of these in one dead stack frame.
    Counter low = makeCounter(1);
    Counter high = makeCounter(100);
    low();
    printf("%d and %d\n", low(), high());
    Block_release(low);
    Block_release(high);

    [pool release];
    return 0;
}
