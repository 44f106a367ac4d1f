// Each method of AppKit that keeps a block keeps it for as long as it may call it.

#import <AppKit/AppKit.h>

#import "kept.h"

int main(void) {
    @autoreleasepool {
        CHECK_KEPT(NSAnimationContext *,
                   [keeper = [NSAnimationContext new] setCompletionHandler:^{ CALLED; }],
                   [keeper completionHandler]());
        CHECK_KEPT(NSStoryboardSegue *,
                   keeper = [NSStoryboardSegue segueWithIdentifier:@"next" source:nil destination:nil
                                                    performHandler:^{ CALLED; }],
                   [keeper perform]);
#if GNUSTEP_BASE_MINOR_VERSION >= 31
        CHECK_KEPT(NSAccessibilityCustomAction *,
                   keeper = [[NSAccessibilityCustomAction alloc] initWithName:@"act" handler:^(BOOL flag) { CALLED; }],
                   [keeper handler](YES));
        CHECK_KEPT(NSAccessibilityCustomAction *,
                   [keeper = [NSAccessibilityCustomAction new] setHandler:^(BOOL flag) { CALLED; }],
                   [keeper handler](YES));
#endif
        if (getenv("DISPLAY")) {
            [NSApplication sharedApplication];
            CHECK_KEPT(NSSavePanel *,
                       [keeper = [NSSavePanel savePanel] beginWithCompletionHandler:^(NSInteger result) { CALLED; }],
                       [keeper cancel:nil]);
        }
    }
}
