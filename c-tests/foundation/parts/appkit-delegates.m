// AppKit forgets a delegate, data source or target that has died, as it does on a Mac.

#import <AppKit/AppKit.h>

#import "mortal.h"

@interface Controller : Mortal
@end

@implementation Controller
- (NSInteger)numberOfRowsInTableView:(id)table { return 0; }
- (id)tableView:(id)table objectValueForTableColumn:(id)column row:(NSInteger)row { return nil; }
- (NSInteger)outlineView:(id)outline numberOfChildrenOfItem:(id)item { return 0; }
- (id)outlineView:(id)outline child:(NSInteger)index ofItem:(id)item { return nil; }
- (BOOL)outlineView:(id)outline isItemExpandable:(id)item { return NO; }
- (id)outlineView:(id)outline objectValueForTableColumn:(id)column byItem:(id)item { return nil; }
- (NSInteger)browser:(id)browser numberOfRowsInColumn:(NSInteger)column { return 0; }
- (void)browser:(id)browser willDisplayCell:(id)cell atRow:(NSInteger)row column:(NSInteger)column {}
- (void)windowDidResize:(id)notification { abort(); }
@end

static void forgets(NSString *key, NSArray *classNames) {
    for (NSString *name in classNames) {
        id holder = [NSClassFromString(name) new];
        if ([holder isKindOfClass:[NSComboBox class]]) {
            [holder setUsesDataSource:YES];
        }
        KEPT id successor;
        @autoreleasepool {
            KEPT id first = [Controller new];
            [holder setValue:first forKey:key];
            [holder setValue:successor = [Controller new] forKey:key];
        }
        STEP(CHECK([holder valueForKey:key] == successor); successor = nil);
        CHECK_STR([holder valueForKey:key] ? name.UTF8String : "forgotten", "forgotten");
    }
}

static NSArray *words(NSString *text) {
    return [text componentsSeparatedByString:@" "];
}

int main(void) {
    @autoreleasepool {
        [NSApplication sharedApplication];
        // AppKit would show an exception in a panel, and wait.
        NSSetUncaughtExceptionHandler(NULL);
        forgets(@"delegate", words(@"NSAlert NSBrowser NSImage NSLayoutManager NSMatrix NSMenu "
                                   @"NSOutlineView NSPathControl NSPopover NSSplitView NSTabView NSTableView "
                                   @"NSTextField NSTextStorage NSTextView NSWindow"));
        forgets(@"dataSource", words(@"NSComboBox NSOutlineView NSTableView"));
        forgets(@"target", words(@"NSBrowser NSButton NSColorWell NSMatrix NSMenuItem NSSlider "
                                 @"NSTableView NSTextField NSImageView NSScroller"));

        // A window's delegate is also an observer of it.
        NSWindow *window = [NSWindow new];
        STEP(window.delegate = (id)[Controller new]);
        [window setContentSize:NSMakeSize(300, 200)];

        // The holder may die first.
        KEPT id target = [Controller new];
        __weak id item;
        @autoreleasepool {
            NSMenuItem *strong = [NSMenuItem new];
            [item = strong setTarget:target];
        }
        CHECK(!item);
    }
}
