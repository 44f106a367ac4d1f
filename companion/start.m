// Starts the companion library, and has the helpers that its parts share.

#import "companion.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void stop(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "objc[%d]: ", getpid());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    abort();
}

BOOL has_method(Class cls, SEL selector) {
    BOOL isFound = NO;
    for (; cls && !isFound; cls = class_getSuperclass(cls)) {
        unsigned count;
        Method *methods = class_copyMethodList(cls, &count);
        for (unsigned index = 0; index < count && !isFound; index++) {
            isFound = sel_isEqual(method_getName(methods[index]), selector);
        }
        free(methods);
    }
    return isFound;
}

void wrap_method(Class cls, SEL selector, void *replacement, void *original) {
    Method method = class_getInstanceMethod(cls, selector);
    if (!method) {
        stop("libobjc-foundation does not support this Foundation, whose %s has no %s",
             class_getName(cls), sel_getName(selector));
    }
    *(IMP *)original = method_getImplementation(method);
    class_replaceMethod(cls, selector, (IMP)replacement, method_getTypeEncoding(method));
}

NSArray *common_run_loop_modes(void) {
    return @[ NSDefaultRunLoopMode, @"NSModalPanelRunLoopMode", @"NSEventTrackingRunLoopMode" ];
}

void __objc_load_modules(const void *image);

typedef void (*StartFunction)(void);
extern const StartFunction __start_companion_start[] INTERNAL __attribute__((weak));
extern const StartFunction __stop_companion_start[] INTERNAL __attribute__((weak));

static void run_start_functions(void) {
    for (const StartFunction *each = __start_companion_start; each < __stop_companion_start; each++) {
        (*each)();
    }
}

// Called by link/start.c with an address in its image. `foundation` matters only to the linker.
void __objc_foundation_start(const void *image, const void *foundation) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, run_start_functions);
    watch_appkit_references();
    bind_to_replacements(image);
    // As on a Mac, every class is then registered before any +load, and those run before the
    // image's constructor functions.
    __objc_load_modules(image);
}
