#define LANDING_PAD hint 34 /* bti c */
#include "../common.h"
