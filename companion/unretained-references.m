// Makes AppKit forget a delegate, data source or target that has died.
//
// Those references are weak on a Mac, so modern source does not clear them in -dealloc. Here they
// are plain pointers. The object that is pointed to therefore gets an association, which clears
// them when the object is freed.

#import "companion.h"

#import <objc/blocks_runtime.h>

typedef void (^Forget)(id holder, void *object);

// Lives as long as `object`, and knows the holders of one kind of reference to it.
@interface OBJCDeathWatch : NSObject {
  @public
    void *object;
    NSHashTable *holders;
    Forget forget;
}
@end

@implementation OBJCDeathWatch

- (void)dealloc {
    @autoreleasepool {
        for (id holder in holders) {
            forget(holder, object);
        }
    }
    [holders release];
    [super dealloc];
}

@end

// `forget` is never freed, and its address stands for the kind of reference.
static void watch(id object, id holder, Forget forget) {
    if (!object || object == holder) {
        return;
    }
    @synchronized([OBJCDeathWatch class]) {
        OBJCDeathWatch *watch = objc_getAssociatedObject(object, forget);
        if (!watch) {
            watch = [OBJCDeathWatch new];
            watch->object = object;
            watch->forget = forget;
            watch->holders = [[NSHashTable alloc]
                initWithOptions:NSPointerFunctionsWeakMemory | NSPointerFunctionsObjectPointerPersonality
                       capacity:0];
            objc_setAssociatedObject(object, forget, watch, RETAIN_UNTIL_DEATH);
            [watch release];
        }
        [watch->holders addObject:holder];
    }
}

// The ivar is cleared directly, since a setter may do more, such as reload a table.
static void watch_ivar(const char *className, SEL setter, const char *ivarName) {
    Class cls = objc_lookUpClass(className);
    Ivar ivar = class_getInstanceVariable(cls, ivarName);
    if (!ivar || !has_method(cls, setter)) {
        return;
    }
    ptrdiff_t offset = ivar_getOffset(ivar);
    Forget clear = Block_copy(^(id holder, void *object) {
        void **variable = (void **)((char *)holder + offset);
        __atomic_compare_exchange_n(variable, &object, NULL, NO, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    });
    __block void (*original)(id, SEL, id);
    IMP replacement = imp_implementationWithBlock(^(id self, id object) {
        original(self, setter, object);
        watch(object, self, clear);
    });
    wrap_method(cls, setter, replacement, &original);
}

#define COUNT(array) (sizeof array / sizeof *array)

void watch_appkit_references(void) {
    static const char *const DELEGATING[] = {
        "NSAlert", "NSAnimation", "NSApplication", "NSDatePickerCell",
        "NSDrawer", "NSFontManager", "NSImage", "NSLayoutManager", "NSMatrix", "NSMenu",
        "NSOutlineView", "NSPageController", "NSPathCell", "NSPathControl", "NSPopover", "NSSound",
        "NSSplitView", "NSTabView", "NSTableView", "NSTextField", "NSTextStorage", "NSTextView",
        "NSToolbar", "NSWindow",
    };
    static const char *const SOURCED[] = {"NSComboBoxCell", "NSOutlineView", "NSTableView"};
    static const char *const TARGETING[] = {
        "NSActionCell", "NSBrowser", "NSColorPanel", "NSColorWell", "NSImageView", "NSMatrix",
        "NSMenuItem", "NSRuleEditor", "NSScroller", "NSSwitch", "NSTableView",
    };
    static BOOL isDone;
    if (!objc_lookUpClass("NSApplication") || __atomic_exchange_n(&isDone, YES, __ATOMIC_RELAXED)) {
        return;
    }
    for (size_t index = 0; index < COUNT(DELEGATING); index++) {
        watch_ivar(DELEGATING[index], @selector(setDelegate:), "_delegate");
    }
    watch_ivar("NSBrowser", @selector(setDelegate:), "_browserDelegate");
    for (size_t index = 0; index < COUNT(SOURCED); index++) {
        watch_ivar(SOURCED[index], @selector(setDataSource:), "_dataSource");
    }
    for (size_t index = 0; index < COUNT(TARGETING); index++) {
        watch_ivar(TARGETING[index], @selector(setTarget:), "_target");
    }
}
