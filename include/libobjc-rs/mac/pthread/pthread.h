/* A Mac's other name for pthread.h. */

#include <pthread.h>
#include <pthread/qos.h>
