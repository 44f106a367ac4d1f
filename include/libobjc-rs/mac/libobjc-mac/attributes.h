/* The short names for attributes that a Mac's sys/cdefs.h and os/base.h define. */

#ifndef OBJC_MAC_ATTRIBUTES_H
#define OBJC_MAC_ATTRIBUTES_H

/* The few of Linux's headers that have a member named __unused are wrapped in ../../wrappers. */
#define __unused __attribute__((__unused__))
#define __used __attribute__((__used__))
#define __deprecated __attribute__((__deprecated__))
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __unavailable __attribute__((__unavailable__))
#define __dead2 __attribute__((__noreturn__))
#define __pure2 __attribute__((__const__))
#define __cold __attribute__((__cold__))
#define __abortlike __dead2 __cold
#define __result_use_check __attribute__((__warn_unused_result__))
#define __not_tail_called __attribute__((__not_tail_called__))
#define __disable_tail_calls __attribute__((__disable_tail_calls__))
#define __exported __attribute__((__visibility__("default")))
#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#define __printf0like(format, first) __printflike(format, first)
#define __scanflike(format, first) __attribute__((__format__(__scanf__, format, first)))
#define __header_inline static __inline
#define __header_always_inline static __inline __attribute__((__always_inline__))
#define __swift_unavailable(...)

/*
 * The first spellings of the nullability keywords. glibc has a macro __nonnull((1, 2)) of its own,
 * which its double parentheses tell apart from `id __nonnull (^block)(void)`.
 */
#ifdef __clang__
#define __nullable _Nullable
#define __null_unspecified _Null_unspecified
#undef __nonnull
#define __nonnull _Nonnull
#define _Nonnull(...) OBJC_MAC_APPLY(OBJC_MAC_NONNULL_FORM(__VA_ARGS__), __VA_ARGS__)
#define OBJC_MAC_APPLY(macro, ...) macro(__VA_ARGS__)
#define OBJC_MAC_NONNULL_FORM(first, ...) \
    OBJC_MAC_SECOND(OBJC_MAC_IF_LIST first, OBJC_MAC_NONNULL_KEYWORD, ~)
#define OBJC_MAC_IF_LIST(...) ~, OBJC_MAC_NONNULL_ATTRIBUTE
#define OBJC_MAC_SECOND(...) OBJC_MAC_SECOND_OF(__VA_ARGS__)
#define OBJC_MAC_SECOND_OF(first, second, ...) second
#define OBJC_MAC_NONNULL_ATTRIBUTE(positions) __attribute__((__nonnull__ positions))
#define OBJC_MAC_NONNULL_KEYWORD(...) _Nonnull(__VA_ARGS__)
#endif

#define OS_INLINE static __inline
#define OS_ALWAYS_INLINE __attribute__((__always_inline__))
#define OS_NOINLINE __attribute__((__noinline__))
#define OS_NORETURN __dead2
#define OS_UNUSED __unused
#define OS_USED __used
#define OS_COLD __cold
#define OS_NOESCAPE __attribute__((__noescape__))
#define OS_OVERLOADABLE __attribute__((__overloadable__))

#endif
