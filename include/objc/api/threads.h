/* Made from src/api/threads.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_THREADS_H
#define OBJC_API_THREADS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Sends a message with one argument on a new thread. Returns the thread, or null.
 */
objc_thread_t objc_thread_detach(SEL selector, id receiver, id argument);

/**
 * Sets the function that the first detached thread calls, and returns the previous one.
 */
objc_thread_callback objc_set_thread_callback(objc_thread_callback callback);

/**
 * Says that a thread from elsewhere uses the runtime, so the callback is no longer called.
 */
void objc_thread_add(void);

/**
 * Says that this thread has done with the runtime, and forgets its data.
 */
void objc_thread_remove(void);

/**
 * Ends this thread. pthread_join gives the address of __objc_thread_exit_status.
 */
int objc_thread_exit(void);

/**
 * This thread.
 */
objc_thread_t objc_thread_id(void);

/**
 * Lets other threads run.
 */
void objc_thread_yield(void);

/**
 * Stores a pointer for this thread. Returns 0.
 */
int objc_thread_set_data(void *data);

/**
 * The pointer that this thread stored, or null.
 */
void *objc_thread_get_data(void);

/**
 * Sets this thread's priority, to the nearest that its policy has. Returns 0, or -1.
 */
int objc_thread_set_priority(int priority);

/**
 * This thread's priority, or -1.
 */
int objc_thread_get_priority(void);

/**
 * Makes a recursive mutex.
 */
objc_mutex_t objc_mutex_allocate(void);

/**
 * Waits for the mutex and frees it. Returns the depth that it then had, or -1.
 */
int objc_mutex_deallocate(objc_mutex_t mutex);

/**
 * Locks the mutex. Returns how many times this thread now holds it, or -1.
 */
int objc_mutex_lock(objc_mutex_t mutex);

/**
 * Like objc_mutex_lock, but returns -1 rather than wait.
 */
int objc_mutex_trylock(objc_mutex_t mutex);

/**
 * Unlocks the mutex once. Returns how many times this thread still holds it, or -1.
 */
int objc_mutex_unlock(objc_mutex_t mutex);

/**
 * Makes a condition.
 */
objc_condition_t objc_condition_allocate(void);

/**
 * Wakes the condition's waiters and frees it. Returns 0, or -1.
 */
int objc_condition_deallocate(objc_condition_t condition);

/**
 * Unlocks a mutex that this thread holds exactly once, waits, and locks it again. Returns 0, or -1.
 */
int objc_condition_wait(objc_condition_t condition, objc_mutex_t mutex);

/**
 * Wakes one waiter. Returns 0, or -1.
 */
int objc_condition_signal(objc_condition_t condition);

/**
 * Wakes every waiter. Returns 0, or -1.
 */
int objc_condition_broadcast(objc_condition_t condition);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
