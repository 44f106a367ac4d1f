#import <Foundation/Foundation.h>

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    puts([[@"hello" uppercaseString] UTF8String]);
    [pool release];
    return 0;
}
