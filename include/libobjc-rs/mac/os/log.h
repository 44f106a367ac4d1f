/*
 * The os_log family, which prints through NSLog. Nothing is redacted, and a decoder such as
 * %{bool}d prints as the plain conversion. Info and debug messages are dropped, as a Mac drops them
 * unless it is asked, and their arguments are not evaluated.
 */

#ifndef OBJC_MAC_OS_LOG_H
#define OBJC_MAC_OS_LOG_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

/* A log is an object, so a strong property can hold one. It is never freed. */
#ifdef __OBJC__
@class NSObject;
typedef NSObject *os_log_t;
#else
typedef struct os_log_s *os_log_t;
#endif

typedef uint8_t os_log_type_t;
enum {
    OS_LOG_TYPE_DEFAULT = 0x00,
    OS_LOG_TYPE_INFO = 0x01,
    OS_LOG_TYPE_DEBUG = 0x02,
    OS_LOG_TYPE_ERROR = 0x10,
    OS_LOG_TYPE_FAULT = 0x11,
};

/* Equal names give the same log. */
os_log_t os_log_create(const char *subsystem, const char *category);
bool os_log_type_enabled(os_log_t log, os_log_type_t type);
void objc_mac_log(os_log_t log, const char *format, ...);

OBJC_END_DECLS

#define OS_LOG_DEFAULT os_log_create("", "")
#define OS_LOG_DISABLED ((os_log_t)0)

#define os_log_with_type(log, type, ...)            \
    __extension__({                                 \
        os_log_t objc_mac_to = (log);               \
        if (os_log_type_enabled(objc_mac_to, type)) \
            objc_mac_log(objc_mac_to, __VA_ARGS__); \
    })
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)

#endif
