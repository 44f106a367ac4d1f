#define EDITION 3
#include "draft.h"
