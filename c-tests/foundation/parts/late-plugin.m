// A plug-in that brings Foundation, and autoreleases into whatever pool its host has open.

#import <Foundation/Foundation.h>

static int deaths;

@interface Visitor : NSObject
@end

@implementation Visitor
- (void)dealloc {
    deaths++;
    [super dealloc];
}
@end

int autorelease_visitor(void) {
    [[Visitor new] autorelease];
    return deaths;
}

void use_own_pool(void (*body)(void)) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    body();
    [pool release];
}
