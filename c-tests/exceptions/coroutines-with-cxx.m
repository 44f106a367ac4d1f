// A coroutine keeps its own exception when objects are thrown through the C++ runtime.
//
// link: -Wl,--no-as-needed -lstdc++

#include "parts/interleaved.h"
