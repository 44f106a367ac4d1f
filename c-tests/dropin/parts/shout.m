// The unmodified program under the hook example.
#import <Foundation/Foundation.h>

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    puts([[@"literal" uppercaseString] UTF8String]);
    puts([[[NSMutableString stringWithString:@"mutable"] uppercaseString] UTF8String]);
    puts([[@"OTHER" lowercaseString] UTF8String]);
    [pool release];
    return 0;
}
