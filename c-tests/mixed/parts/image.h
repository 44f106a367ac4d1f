// What each image offers the host: one operation of the language, compiled for that image's ABI.

#include <objc/runtime.h>

#include "check.h"

#define JOIN_EXPANDED(left, right) left##right
#define JOIN(left, right) JOIN_EXPANDED(left, right)
#define QUOTE_EXPANDED(word) #word
#define QUOTE(word) QUOTE_EXPANDED(word)

// Large enough to be returned in memory.
struct quad {
    long values[4];
};

typedef void (*action)(id object);

struct image {
    const char *name;
    int *live;
    id (*make)(void);
    action retain;
    action release;
    action autorelease;
    action raise;
    const char *(*origin_of)(id object);
    struct quad (*quad_of)(id object, long first);
    double (*half_of)(id object, double value);
    SEL (*origin_selector)(void);
    Protocol *(*protocol)(void);
    void (*while_locked)(action body, id object);
    void (*in_pool)(action body, id object);
    // Notes "own" or "other" for the handler that ran, then "finally", and returns the catch.
    id (*catching)(action body, id object);
};
