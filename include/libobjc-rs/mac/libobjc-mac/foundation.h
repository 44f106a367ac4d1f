/* The macros and string types of Apple's Foundation that GNUstep's may lack. */

#ifndef OBJC_MAC_FOUNDATION_H
#define OBJC_MAC_FOUNDATION_H

/* ---- Linkage */

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_IMPORT OBJC_EXTERN
#define FOUNDATION_STATIC_INLINE static __inline
#define FOUNDATION_EXTERN_INLINE extern __inline
#define NS_INLINE static __inline __attribute__((__always_inline__))
#define CF_EXPORT OBJC_EXTERN
#define CF_INLINE NS_INLINE
#define CF_EXTERN_C_BEGIN OBJC_BEGIN_DECLS
#define CF_EXTERN_C_END OBJC_END_DECLS

/* ---- Attributes that change what the compiler checks or emits */

#define NS_NOESCAPE __attribute__((__noescape__))
#define NS_REQUIRES_SUPER __attribute__((__objc_requires_super__))
#define NS_RETURNS_INNER_POINTER __attribute__((__objc_returns_inner_pointer__))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((__objc_precise_lifetime__))
#define NS_RELEASES_ARGUMENT __attribute__((__ns_consumed__))
#define NS_REPLACES_RECEIVER __attribute__((__ns_consumes_self__, __ns_returns_retained__))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((__objc_requires_property_definitions__))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION \
    __attribute__((__objc_protocol_requires_explicit_implementation__))
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((__objc_arc_weak_reference_unavailable__))
#define NS_NO_TAIL_CALL __attribute__((__not_tail_called__))
#define NS_WARN_UNUSED_RESULT __attribute__((__warn_unused_result__))
#define NS_NONATOMIC_IOSONLY atomic
#define NS_NONATOMIC_IPHONEONLY atomic
#define NS_HEADER_AUDIT_BEGIN(...) _Pragma("clang assume_nonnull begin")
#define NS_HEADER_AUDIT_END(...) _Pragma("clang assume_nonnull end")
#define CF_NOESCAPE NS_NOESCAPE
#define CF_RETURNS_RETAINED __attribute__((__cf_returns_retained__))
#define CF_RETURNS_NOT_RETAINED __attribute__((__cf_returns_not_retained__))
#define CF_CONSUMED __attribute__((__cf_consumed__))
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_ASSUME_NONNULL_BEGIN NS_HEADER_AUDIT_BEGIN()
#define CF_ASSUME_NONNULL_END NS_HEADER_AUDIT_END()

/* ---- Enumerations */

#define NS_CLOSED_ENUM(type, name) OBJC_ENUM(type, name)
#define CF_CLOSED_ENUM(type, name) OBJC_ENUM(type, name)
#define CF_ENUM(...) NS_ENUM(__VA_ARGS__)
#define CF_OPTIONS(type, name) OBJC_OPTIONS(type, name)

/* NS_ERROR_ENUM takes a domain, which matters only to Swift, and optionally a name. */
#define NS_ERROR_ENUM(domain, ...) NS_ENUM(NSInteger, ##__VA_ARGS__)

#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM

/* ---- Swift, which never reads these headers */

#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(...)
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_BRIDGED_TYPEDEF
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_ASYNC_NOTHROW
#define NS_SWIFT_ASYNC_THROWS_ON_TRUE(...)
#define NS_SWIFT_ASYNC_THROWS_ON_FALSE(...)
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_MAIN_ACTOR
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_SENDING
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NONISOLATED_UNSAFE
#define NS_REFINED_FOR_SWIFT
#define NS_REFINED_FOR_SWIFT_ASYNC(...)
#define CF_SWIFT_NAME(...)
#define CF_SWIFT_UNAVAILABLE(...)
#define CF_REFINED_FOR_SWIFT

/* ---- Availability on Apple's systems */

#define NS_AVAILABLE(...)
#define NS_AVAILABLE_MAC(...)
#define NS_AVAILABLE_IOS(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_MAC(...)
#define NS_DEPRECATED_IOS(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED(...)
#define NS_CLASS_DEPRECATED_MAC(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_ENUM_AVAILABLE_MAC(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED(...)
#define NS_ENUM_DEPRECATED_MAC(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_AVAILABLE_IPHONE(...)
#define NS_DEPRECATED_IPHONE(...)
#define NS_DEPRECATED_WITH_REPLACEMENT_MAC(...)
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_MAC(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)

/* ---- Names for strings that are keys */

#ifdef __OBJC__
@class NSString;
typedef NSString *NSCalendarIdentifier;
typedef NSString *NSErrorUserInfoKey;
typedef NSString *NSFileAttributeKey;
typedef NSString *NSFileAttributeType;
typedef NSString *NSHTTPCookiePropertyKey;
typedef NSString *NSKeyValueChangeKey;
typedef NSString *NSKeyValueOperator;
typedef NSString *NSLocaleKey;
typedef NSString *NSStreamPropertyKey;
typedef NSString *NSURLResourceKey;
typedef NSString *NSValueTransformerName;
#endif

#endif
