// The functions behind os/log.h. A log is the string that starts each of its lines.

#import "companion.h"

#include <os/log.h>

os_log_t os_log_create(const char *subsystem, const char *category) {
    static NSMutableSet *logs;
    @autoreleasepool {
        NSString *prefix = @"";
        if (*subsystem || *category) {
            prefix = [NSString stringWithFormat:@"[%@:%@] ", @(subsystem), @(category)];
        }
        @synchronized([NSMutableSet class]) {
            logs = logs ?: [NSMutableSet new];
            if (![logs member:prefix]) {
                [logs addObject:prefix];
            }
            return [logs member:prefix];
        }
    }
}

bool os_log_type_enabled(os_log_t log, os_log_type_t type) {
    return log && type != OS_LOG_TYPE_INFO && type != OS_LOG_TYPE_DEBUG;
}

// Copies `format` without the {annotation} that may follow a percent sign.
static void copy_plain_format(char *plain, const char *format) {
    while (*format) {
        if ((*plain++ = *format++) != '%') {
            continue;
        }
        if (*format == '%') {
            *plain++ = *format++;
        } else if (*format == '{' && strchr(format, '}')) {
            format = strchr(format, '}') + 1;
        }
    }
    *plain = 0;
}

void objc_mac_log(os_log_t log, const char *format, ...) {
    char plain[strlen(format) + 1];
    copy_plain_format(plain, format);
    va_list arguments;
    va_start(arguments, format);
    @autoreleasepool {
        NSString *text = [[NSString alloc] initWithFormat:@(plain) arguments:arguments];
        NSLog(@"%@%@", log, [text autorelease]);
    }
    va_end(arguments);
}
