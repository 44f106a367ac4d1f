/*
 * The quality-of-service classes. libdispatch takes them as priorities of its queues. Linux gives a
 * thread no such class, so every thread reports the default one.
 */

#ifndef OBJC_MAC_SYS_QOS_H
#define OBJC_MAC_SYS_QOS_H

typedef unsigned int qos_class_t;

enum {
    QOS_CLASS_UNSPECIFIED = 0x00,
    QOS_CLASS_BACKGROUND = 0x09,
    QOS_CLASS_UTILITY = 0x11,
    QOS_CLASS_DEFAULT = 0x15,
    QOS_CLASS_USER_INITIATED = 0x19,
    QOS_CLASS_USER_INTERACTIVE = 0x21,
};

#define QOS_MIN_RELATIVE_PRIORITY (-15)

static __inline qos_class_t qos_class_self(void) { return QOS_CLASS_DEFAULT; }
static __inline qos_class_t qos_class_main(void) { return QOS_CLASS_DEFAULT; }

#endif
