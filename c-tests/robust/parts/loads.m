// Has a +load to report, and prints whether it runs with privileges that its caller lacks.

#include <objc/NSObject.h>
#include <stdio.h>
#include <sys/auxv.h>

@interface Loaded : NSObject
@end

@implementation Loaded
+ (void)load {
}
@end

int main(void) {
    puts(getauxval(AT_SECURE) ? "set-id" : "ordinary");
}
