/* GCC's threads, recursive mutexes and conditions. */

#ifndef OBJC_THR_H
#define OBJC_THR_H

#include "types.h"

#define OBJC_THREAD_LOW_PRIORITY 0
#define OBJC_THREAD_BACKGROUND_PRIORITY 1
#define OBJC_THREAD_INTERACTIVE_PRIORITY 2

OBJC_BEGIN_DECLS

typedef void *objc_thread_t;
typedef struct objc_mutex *objc_mutex_t;
typedef struct objc_condition *objc_condition_t;

/* Told that objc_thread_detach has made the program multi-threaded. */
typedef void (*objc_thread_callback)(void);

/* A thread that ends by objc_thread_exit has the address of this variable as its result. */
extern int __objc_thread_exit_status;

OBJC_END_DECLS

#include "api/threads.h"

#endif
