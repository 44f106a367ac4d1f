// An AppKit program under ARC. A timer block fills a table of tasks, and the program ends when all
// are done. Pass "-interval 2" to slow it down.
//
//     clang-19 appkit.m -o appkit -lgnustep-gui $(pkg-config --cflags --libs libobjc-foundation)

#import <AppKit/AppKit.h>

// Draws the overall progress, using ivars that it inherits from NSView.
@interface Gauge : NSView
@property(nonatomic) double fraction;
@end

@implementation Gauge

- (void)drawRect:(NSRect)dirty {
    [[NSColor whiteColor] set];
    NSRectFill(_bounds);
    [[NSColor orangeColor] set];
    NSRectFill(NSMakeRect(0, 0, _bounds.size.width * _fraction, _bounds.size.height));
}

- (NSString *)description {
    return [NSString stringWithFormat:@"a gauge %g wide in \"%@\"", _frame.size.width, _window.title];
}

@end

// Draws a number from 0 to 1 as a bar. AppKit copies a cell by copying its bytes.
@interface BarCell : NSCell
@property NSColor *color;
@end

@implementation BarCell

- (void)drawInteriorWithFrame:(NSRect)frame inView:(NSView *)view {
    frame = NSInsetRect(frame, 2, 3);
    frame.size.width *= self.doubleValue;
    [_color set];
    NSRectFill(frame);
}

@end

@protocol WorkDelegate
- (void)workDidAdvance:(double)fraction;
@end

// Some tasks that advance with a timer. The table shows them.
@interface Work : NSObject <NSTableViewDataSource>
@property(weak) id<WorkDelegate> delegate;
@end

@implementation Work {
    NSArray *_tasks;
    int _ticks;
}

- (void)startWithInterval:(NSTimeInterval)interval {
    _tasks = @[ @"Fetch", @"Compile", @"Link" ];
    int total = 2 * (int)_tasks.count;
    [NSTimer scheduledTimerWithTimeInterval:interval repeats:YES block:^(NSTimer *timer) {
        if (++self->_ticks == total) {
            [timer invalidate];
        }
        [self.delegate workDidAdvance:(double)self->_ticks / total];
    }];
}

- (NSInteger)numberOfRowsInTableView:(NSTableView *)table {
    return _tasks.count;
}

- (id)tableView:(NSTableView *)table objectValueForTableColumn:(NSTableColumn *)column row:(NSInteger)row {
    double done = fmin(1, fmax(0, _ticks / 2.0 - row));
    return [column.identifier isEqual:@"Task"] ? _tasks[row] : @(done);
}

@end

@interface Controller : NSObject <WorkDelegate>
@end

@implementation Controller {
    NSWindow *_window;
    NSTableView *_table;
    Gauge *_gauge;
}

- (void)addColumn:(NSString *)title cell:(NSCell *)cell {
    NSTableColumn *column = [[NSTableColumn alloc] initWithIdentifier:title];
    [column.headerCell setStringValue:title];
    column.width = 145;
    column.dataCell = [cell copy];
    [_table addTableColumn:column];
}

- (instancetype)initWithWork:(Work *)work {
    self = [super init];
    _window = [[NSWindow alloc] initWithContentRect:NSMakeRect(80, 80, 320, 150)
                                          styleMask:NSTitledWindowMask
                                            backing:NSBackingStoreBuffered
                                              defer:NO];
    _window.title = @"Build";
    _gauge = [[Gauge alloc] initWithFrame:NSMakeRect(10, 10, 300, 20)];
    [_window.contentView addSubview:_gauge];

    BarCell *bar = [BarCell new];
    bar.color = [NSColor colorWithCalibratedRed:0.2 green:0.5 blue:0.8 alpha:1];
    _table = [NSTableView new];
    [self addColumn:@"Task" cell:[NSTextFieldCell new]];
    [self addColumn:@"Progress" cell:bar];
    _table.dataSource = work;
    NSScrollView *scroll = [[NSScrollView alloc] initWithFrame:NSMakeRect(10, 40, 300, 100)];
    scroll.documentView = _table;
    [_window.contentView addSubview:scroll];
    [_window orderFront:nil];
    return self;
}

- (void)workDidAdvance:(double)fraction {
    _gauge.fraction = fraction;
    [_table reloadData];
    [_window display];
    if (fraction == 1) {
        printf("Filled %s\n", _gauge.description.UTF8String);
        [NSApp stop:nil];
    }
}

- (void)dealloc {
    _table.dataSource = nil;
    [_window orderOut:nil];
}

@end

int main(void) {
    @autoreleasepool {
        [NSApplication sharedApplication];
        Work *work = [Work new];
        @autoreleasepool {
            __attribute__((objc_precise_lifetime)) Controller *controller;
            [work startWithInterval:[[NSUserDefaults standardUserDefaults] doubleForKey:@"interval"] ?: 0.2];
            work.delegate = controller = [[Controller alloc] initWithWork:work];
            [NSApp run];
        }
        puts(work.delegate ? "The delegate is still there" : "The delegate has gone");
    }
}
