/* A thread's quality-of-service class is a hint, which Linux has no use for. */

#ifndef OBJC_MAC_PTHREAD_QOS_H
#define OBJC_MAC_PTHREAD_QOS_H

#include <pthread.h>
#include <sys/qos.h>

static __inline int pthread_set_qos_class_self_np(qos_class_t qos, int priority) {
    return (void)qos, (void)priority, 0;
}

static __inline int pthread_attr_set_qos_class_np(pthread_attr_t *attributes, qos_class_t qos,
                                                  int priority) {
    return (void)attributes, pthread_set_qos_class_self_np(qos, priority);
}

static __inline int pthread_get_qos_class_np(pthread_t thread, qos_class_t *qos, int *priority) {
    if (qos) *qos = qos_class_self();
    if (priority) *priority = 0;
    return (void)thread, 0;
}

#endif
