// Fills Foundation's pools to a known peak, and makes the mistake that its argument names.

#import <Foundation/Foundation.h>
#include <string.h>

static void autorelease_objects(int count) {
    while (count--) {
        [[NSObject new] autorelease];
    }
}

int main(int count, char **arguments) {
    const char *mistake = count > 1 ? arguments[1] : "";
    if (!strcmp(mistake, "no-pool")) {
        autorelease_objects(1);
    }
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    autorelease_objects(1000);
    NSAutoreleasePool *inner = [NSAutoreleasePool new];
    autorelease_objects(234);
    if (strcmp(mistake, "early-pop")) {
        [inner drain];
    }
    [outer release];
    return 0;
}
