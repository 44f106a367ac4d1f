// Prints what shows whether Foundation is as its distribution built it.

#import <Foundation/Foundation.h>
#include <dlfcn.h>

static int calls;

static void heard(void *record, NSNotification *note) {
    calls++;
}

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    SEL selectors[] = {@selector(retain), @selector(release), @selector(autorelease)};
    for (int i = 0; i < 3; i++) {
        Dl_info place;
        dladdr((void *)[NSObject instanceMethodForSelector:selectors[i]], &place);
        printf("%s is in %s\n", sel_getName(selectors[i]), strrchr(place.dli_fname, '/'));
    }

    // gcc has no blocks, so its programs make a record by hand. Only the function is set.
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    for (int filler = 0; filler <= 0xff; filler += 0xff) {
        GSNotificationBlock record = memset(malloc(64), filler, 64);
        record->invoke = heard;
        id token = [center addObserverForName:@"ping" object:nil queue:nil usingBlock:record];
        [center postNotificationName:@"ping" object:nil];
        [center removeObserver:token];
    }
    printf("%d calls\n", calls);
    [pool release];
    return 0;
}
