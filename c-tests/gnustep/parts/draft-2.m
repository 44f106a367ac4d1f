#define EDITION 2
#include "draft.h"
