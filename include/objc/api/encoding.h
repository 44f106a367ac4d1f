/* Made from src/api/encoding.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ENCODING_H
#define OBJC_API_ENCODING_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The size of the first type. A malformed encoding stops the program, as it does below.
 */
OBJC_NOT_TAIL_CALLED
size_t objc_sizeof_type(const char *types);

/**
 * The alignment of the first type.
 */
size_t objc_alignof_type(const char *types);

/**
 * The size of the first type, rounded up to its alignment.
 */
size_t objc_aligned_size(const char *types);

/**
 * The size of the first type, rounded up to whole words.
 */
size_t objc_promoted_size(const char *types);

/**
 * The _F_ bits of the qualifiers that the encoding starts with.
 */
unsigned int objc_get_type_qualifiers(const char *types);

/**
 * Returns what follows any qualifiers.
 */
const char *objc_skip_type_qualifiers(const char *types);

/**
 * Returns what follows the first type.
 */
const char *objc_skip_typespec(const char *types);

/**
 * Returns what follows any frame offset.
 */
const char *objc_skip_offset(const char *types);

/**
 * Returns what follows the first type and its frame offset.
 */
const char *objc_skip_argspec(const char *types);

/**
 * Starts a walk over the members of a struct or union.
 */
void objc_layout_structure(const char *types, struct objc_struct_layout *walk);

/**
 * Steps to the next member, and returns NO after the last.
 */
BOOL objc_layout_structure_next_member(struct objc_struct_layout *walk);

/**
 * Gives the current member's offset and type, and the alignment so far. Any may be null.
 */
void objc_layout_structure_get_info(struct objc_struct_layout *walk,
                                    unsigned int *offset,
                                    unsigned int *alignment,
                                    const char **types);

/**
 * Gives the size and the alignment of the whole. Either may be null.
 */
void objc_layout_finish_structure(struct objc_struct_layout *walk,
                                  unsigned int *size,
                                  unsigned int *alignment);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
