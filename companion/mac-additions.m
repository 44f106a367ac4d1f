// Parts of Apple's Foundation that GNUstep's may lack. libobjc-mac/additions.h declares them.

#import "companion.h"

#import <objc/Protocol.h>

// Holds the methods, which are copied only to a Foundation that has none of its own.
@interface ObjCMacAdditions : NSObject
@end

// The bytes of `text`, without the byte-order mark that Foundation may put before them.
static NSData *encode(NSString *text, NSStringEncoding encoding, BOOL is_lossy) {
    if (encoding == NSUnicodeStringEncoding) encoding = NSUTF16LittleEndianStringEncoding;
    if (encoding == NSUTF32StringEncoding) encoding = NSUTF32LittleEndianStringEncoding;
    return [text dataUsingEncoding:encoding allowLossyConversion:is_lossy];
}

// The number of UTF-16 units in the character that starts `range`.
static NSUInteger width_of_first(NSString *text, NSRange range) {
    return range.length > 1 && ([text characterAtIndex:range.location] & 0xfc00) == 0xd800 ? 2 : 1;
}

@implementation ObjCMacAdditions

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remaining {
    NSString *text = (NSString *)self;
    BOOL is_lossy = (options & NSStringEncodingConversionAllowLossy) != 0;
    NSUInteger length = 0;
    NSRange rest = range;
    // Takes all of the text at once if it can, and otherwise a character at a time.
    for (BOOL takes_all = YES; rest.length > 0;) {
        NSUInteger width = takes_all ? rest.length : width_of_first(text, rest);
        NSString *part = [text substringWithRange:NSMakeRange(rest.location, width)];
        NSData *bytes = encode(part, encoding, is_lossy);
        if (bytes && (!buffer || [bytes length] <= room - length)) {
            if (buffer) memcpy((char *)buffer + length, [bytes bytes], [bytes length]);
            length += [bytes length];
            rest = NSMakeRange(rest.location + width, rest.length - width);
        } else if (takes_all) {
            takes_all = NO;
        } else {
            break;
        }
    }
    if (used) *used = length;
    if (remaining) *remaining = rest;
    return range.length == 0 || rest.length < range.length;
}

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context {
    [self removeObserver:observer forKeyPath:path];
}

- (NSString *)debugDescription {
    return [self description];
}

@end

// Bridges retain every class that they wrap. This one's root class is GCC's, which does not count.
@implementation Protocol (ObjCMacAdditions)
+ (id)retain {
    return self;
}

+ (oneway void)release {
}

+ (id)autorelease {
    return self;
}
@end

static void add_if_missing(const char *class_name, SEL selector) {
    Method method = class_getInstanceMethod(objc_getClass("ObjCMacAdditions"), selector);
    class_addMethod(objc_getClass(class_name), selector, method_getImplementation(method),
                    method_getTypeEncoding(method));
}

// On a Mac, a proxy's class can be asked about itself as any other class can.
static void add_proxy_class_methods(void) {
    const SEL selectors[] = {
        @selector(isSubclassOfClass:),          @selector(conformsToProtocol:),
        @selector(instancesRespondToSelector:), @selector(instanceMethodForSelector:),
        @selector(instanceMethodSignatureForSelector:),
    };
    for (size_t index = 0; index < sizeof selectors / sizeof *selectors; index++) {
        Method method = class_getClassMethod(objc_getClass("NSObject"), selectors[index]);
        class_addMethod(objc_getMetaClass("NSProxy"), selectors[index],
                        method_getImplementation(method), method_getTypeEncoding(method));
    }
}

static void *(*original_pointer_value)(NSValue *, SEL);

// On a Mac a value from +valueWithNonretainedObject: answers -pointerValue too.
static void *pointer_value(NSValue *self, SEL selector) {
    if (*[self objCType] != _C_ID) return original_pointer_value(self, selector);
    return [self nonretainedObjectValue];
}

AT_START(add_mac_methods) {
    add_if_missing("NSString",
                   @selector(getBytes:maxLength:usedLength:encoding:options:range:remainingRange:));
    add_if_missing("NSObject", @selector(removeObserver:forKeyPath:context:));
    add_if_missing("NSObject", @selector(debugDescription));
    add_if_missing("NSProxy", @selector(debugDescription));
    add_proxy_class_methods();
    wrap_method(objc_getClass("NSValue"), @selector(pointerValue), pointer_value,
                &original_pointer_value);
}
