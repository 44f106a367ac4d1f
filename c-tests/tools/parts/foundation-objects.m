// Leaks three of Foundation's objects, and with an argument uses a freed one.

#import <Foundation/Foundation.h>

@interface Leaked : NSObject
@end

@implementation Leaked
@end

int main(int count, char **arguments) {
    for (int index = 0; index < 3; index++) {
        [Leaked new];
    }
    id freed = [Leaked new];
    [freed release];
    if (count > 1) {
        [freed description];
    }
    return 0;
}
