// ARC, blocks and weak references on the distribution's own Foundation:
//
//   clang arc.m -o arc $(pkg-config --cflags --libs libobjc-foundation)
#import <Foundation/Foundation.h>

@interface Person : NSObject
@property(copy) NSString *name;
@property(weak) Person *friend;
@end

@implementation Person
@end

int main(void) {
    Person *ada = [Person new];
    @autoreleasepool {
        Person *grace = [Person new];
        grace.name = @"Grace";
        ada.friend = grace;
        [@[ @"Hello", @"Goodbye" ] enumerateObjectsUsingBlock:^(id word, NSUInteger i, BOOL *stop) {
            printf("%s, %s\n", [word UTF8String], ada.friend.name.UTF8String);
        }];
    }
    puts(ada.friend ? "Grace is still here" : "Grace has gone");
}
