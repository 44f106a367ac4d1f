/* The short names for attributes that a Mac's sys/cdefs.h and os/base.h define. */

#ifndef OBJC_MAC_ATTRIBUTES_H
#define OBJC_MAC_ATTRIBUTES_H

/*
 * Three of Linux's headers have a member named __unused: asm/stat.h, linux/icmp.h and
 * linux/sysctl.h. Include those before Foundation.
 */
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
