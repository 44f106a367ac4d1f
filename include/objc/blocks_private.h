/* The layout of a block, as the compiler emits it. */

#ifndef OBJC_BLOCKS_PRIVATE_H
#define OBJC_BLOCKS_PRIVATE_H

#include "blocks_runtime.h"

OBJC_BEGIN_DECLS

/* Without flag 1 << 25 the two helpers are left out, and without 1 << 30 the encoding. */
struct Block_descriptor {
    unsigned long reserved;
    unsigned long size;
    void (*copy_helper)(void *copy, void *original);
    void (*dispose_helper)(void *block);
    const char *encoding;
};

/* The captured variables follow. */
struct Block_layout {
    void *isa;
    int flags;
    int reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor *descriptor;
};

/* The classes of blocks. Only their addresses mean anything. */
extern void *_NSConcreteGlobalBlock[];
extern void *_NSConcreteStackBlock[];
extern void *_NSConcreteMallocBlock[];
/* These two were the garbage collector's, and no block has them. */
extern void *_NSConcreteAutoBlock[];
extern void *_NSConcreteFinalizingBlock[];

OBJC_END_DECLS

#endif
