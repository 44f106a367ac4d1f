// Foundation defines objc_enumerationMutation too, and its exception must survive a preload.
#import <Foundation/Foundation.h>

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSMutableArray *words = [NSMutableArray arrayWithObjects:@"a", @"b", @"c", nil];
    @try {
        for (NSString *word in words) {
            [words replaceObjectAtIndex:0 withObject:word];
            [words removeLastObject];
        }
        puts("not noticed");
    } @catch (NSException *exception) {
        puts([[exception name] UTF8String]);
    }
    [pool release];
    return 0;
}
