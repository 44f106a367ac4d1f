// A coroutine may switch stacks inside @catch or @finally, and keeps its own exception.

#include "parts/interleaved.h"
