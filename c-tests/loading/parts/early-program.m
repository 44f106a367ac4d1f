#include <objc/NSObject.h>
#include <stdio.h>

@interface Early : NSObject
@end

@implementation Early
+ (const char *)word {
    return "ok";
}
@end

void called_early(void) {
    puts([Early word]);
}

int main(void) {
    return 0;
}
