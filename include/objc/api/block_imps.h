/* Made from src/api/block_imps.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_BLOCK_IMPS_H
#define OBJC_API_BLOCK_IMPS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns a method's function that calls a copy of the block. The block takes the receiver and
 * then the method's arguments, but not the selector.
 */
IMP imp_implementationWithBlock(id block);

/**
 * Returns the block behind a function from imp_implementationWithBlock, or nil for any other.
 */
id imp_getBlock(IMP imp);

/**
 * Frees a function from imp_implementationWithBlock, and releases its block. Returns NO for any
 * other.
 */
BOOL imp_removeBlock(IMP imp);

/**
 * Returns the types of a method made from the block, for the caller to free. Returns null unless
 * the block's first argument is an object.
 */
char *block_copyIMPTypeEncoding_np(id block);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
