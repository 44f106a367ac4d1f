#define LANDING_PAD endbr64
#include "../common.h"
