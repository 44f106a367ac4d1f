/* The distribution's header marks an ivar __block, which does nothing and clang 23 rejects. */

#pragma GCC system_header

#include <Foundation/NSObject.h>
#include <GNUstepBase/GSBlocks.h>

#pragma push_macro("BLOCK_SCOPE")
#undef BLOCK_SCOPE
#define BLOCK_SCOPE
#include_next <Foundation/NSBackgroundActivityScheduler.h>
#pragma pop_macro("BLOCK_SCOPE")
