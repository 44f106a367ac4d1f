// A program, a library and a plug-in that between them use every section of metadata. Whatever
// is reached only by name is at the mercy of the linker's garbage collection.

#include "TestRoot.h"

@protocol Counting
- (int)count;
@end

@interface Library : TestRoot <Counting>
@end

// gcc refers to a superclass only from data that --gc-sections discards. With --as-needed too, lld
// then drops the library, whatever the runtime, unless something else of it is used.
void need_library(void);
