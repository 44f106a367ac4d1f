// instrumentObjcMessageSends logs every send, cached before or not, to msgSends-<pid>.
//
// abi: apple

#include <sys/stat.h>

#include "TestRoot.h"

@interface Animal : NSObject
@end

@implementation Animal
+ (void)count {
}
- (void)eat {
}
@end

@interface Dog : Animal
@end

@implementation Dog
- (void)bark {
}
@end

int main(void) {
    Dog *dog = [Dog new];
    Dog *volatile nobody = nil;
    [dog bark];

    instrumentObjcMessageSends(YES);
    [dog bark];
    [dog bark];
    [dog eat];
    [nobody eat];
    [Dog count];
    instrumentObjcMessageSends(NO);
    [dog bark];
    [dog release];

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/msgSends-%d", getenv("TMPDIR"), getpid());
    FILE *log = fopen(path, "r");
    CHECK(log);
    char text[1024];
    text[fread(text, 1, sizeof text - 1, log)] = '\0';
    fclose(log);
    CHECK_STR(text, "- Dog Dog bark\n"
                    "- Dog Dog bark\n"
                    "- Dog Animal eat\n"
                    "+ Dog Animal count\n");

    struct stat status;
    CHECK_EQ(stat(path, &status), 0);
    CHECK_EQ(status.st_mode & (S_IWGRP | S_IWOTH), 0);
    return 0;
}
