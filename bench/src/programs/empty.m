// The least a Foundation program does. Nearly all of its cost is loading the library's classes.
#import <Foundation/Foundation.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    [pool release];
    // For the heap measurement: no exit handler gets to free anything.
    if (argc == 2 && strcmp(argv[1], "--halt") == 0) {
        _exit(0);
    }
    return 0;
}
