/* Made from src/api/blocks.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_BLOCKS_H
#define OBJC_API_BLOCKS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Copies a block to the heap, or retains it if it is there. Balance it with _Block_release.
 */
void *_Block_copy(const void *block);

/**
 * Gives up a reference to a heap block. Other blocks are left alone.
 */
void _Block_release(const void *block);

/**
 * Retains a block unless it is being deallocated.
 */
bool _Block_tryRetain(const void *block);

/**
 * Whether a heap block's last reference has gone.
 */
bool _Block_isDeallocating(const void *block);

/**
 * Whether the compiler recorded the block's types.
 */
bool _Block_has_signature(const void *block);

/**
 * The block's type encoding, or null.
 */
const char *_Block_signature(const void *block);

/**
 * GNUstep's name for _Block_signature.
 */
const char *block_getType_np(const void *block);

/**
 * For a block's copy helper: stores a captured value of the given kind, with a reference.
 */
void _Block_object_assign(void *to, const void *value, int kind);

/**
 * For a block's dispose helper: undoes _Block_object_assign.
 */
void _Block_object_dispose(const void *value, int kind);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
