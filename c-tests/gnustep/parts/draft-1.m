#define EDITION 1
#include "draft.h"
