/* Copying blocks to the heap, releasing them and reading their signatures. */

#ifndef OBJC_BLOCKS_RUNTIME_H
#define OBJC_BLOCKS_RUNTIME_H

#include "types.h"

#include "api/blocks.h"

/* Variadic, because a block literal may contain commas. */
#ifndef Block_copy
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#endif
#ifndef Block_release
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))
#endif

#endif
