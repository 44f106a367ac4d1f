/*
 * Parts of Apple's Foundation that GNUstep's may lack, and that libobjc-foundation's library adds.
 * Foundation's own headers must come first.
 */

#ifndef OBJC_MAC_ADDITIONS_H
#define OBJC_MAC_ADDITIONS_H

#include <MacTypes.h>

@interface NSString (ObjCMacAdditions)
- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRangePointer)remaining;
@end

@interface NSObject (ObjCMacAdditions)
/* GNUstep keeps one observation for each observer and key path, so the context is not needed. */
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context;
- (NSString *)debugDescription;
@end

@interface NSProxy (ObjCMacAdditions)
- (NSString *)debugDescription;
@end

/* The few names of CoreFoundation's that only stand for Foundation's objects. */
#if !__has_include(<CoreFoundation/CoreFoundation.h>)

typedef const void *CFTypeRef;
typedef const struct __CFBoolean *CFBooleanRef;
typedef const struct __CFNull *CFNullRef;

/* ARC allows a plain cast of what these return, as it does of a Mac's constants. */
NS_INLINE CF_RETURNS_NOT_RETAINED CFBooleanRef objc_mac_boolean(BOOL value) {
    return (__bridge CFBooleanRef)[NSNumber numberWithBool:value];
}
NS_INLINE CF_RETURNS_NOT_RETAINED CFNullRef objc_mac_null(void) {
    return (__bridge CFNullRef)[NSNull null];
}
#define kCFBooleanTrue objc_mac_boolean(YES)
#define kCFBooleanFalse objc_mac_boolean(NO)
#define kCFNull objc_mac_null()

#if __has_feature(objc_arc)
#define OBJC_MAC_RETAIN(object) (__bridge_retained CFTypeRef)object
#define OBJC_MAC_RELEASE(message, object) (__bridge_transfer id)object
#else
#define OBJC_MAC_RETAIN(object) [object retain]
#define OBJC_MAC_RELEASE(message, object) [(id)object message]
#endif

/* A program may have supplied any of these for itself, as a macro. */
#ifndef CFBridgingRetain
NS_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return OBJC_MAC_RETAIN(object);
}
#endif
#ifndef CFBridgingRelease
NS_INLINE id CFBridgingRelease(CF_CONSUMED CFTypeRef object) {
    return OBJC_MAC_RELEASE(autorelease, object);
}
#endif
#ifndef CFRetain
NS_INLINE CFTypeRef CFRetain(CFTypeRef object) {
    return OBJC_MAC_RETAIN((__bridge id)object);
}
#endif
#ifndef CFRelease
NS_INLINE void CFRelease(CFTypeRef object) { (void)OBJC_MAC_RELEASE(release, object); }
#endif

#endif

#endif
