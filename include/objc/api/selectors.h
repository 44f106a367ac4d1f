/* Made from src/api/selectors.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_SELECTORS_H
#define OBJC_API_SELECTORS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the selector of this name, which is made if need be. The name is copied.
 */
SEL sel_registerName(const char *name);

/**
 * The same as sel_registerName.
 */
SEL sel_getUid(const char *name);

/**
 * The selector's name, or "<null selector>".
 */
const char *sel_getName(SEL selector);

/**
 * Whether two selectors have one name. In GNUstep's dialect, types that both have must agree.
 */
OBJC_NOT_TAIL_CALLED
BOOL sel_isEqual(SEL first, SEL second);

/**
 * Whether the pointer is a selector at all.
 */
BOOL sel_isMapped(SEL selector);

/**
 * Like sel_registerName, for a selector that carries types. They are copied too.
 */
SEL sel_registerTypedName(const char *name, const char *types);

/**
 * GNUstep's name for sel_registerTypedName.
 */
SEL sel_registerTypedName_np(const char *name, const char *types);

/**
 * The types that the selector carries, or null.
 */
const char *sel_getTypeEncoding(SEL selector);

/**
 * GNUstep's name for sel_getTypeEncoding.
 */
const char *sel_getType_np(SEL selector);

/**
 * The typed selector of this name, or null unless all loaded code agrees on its types.
 */
SEL sel_getTypedSelector(const char *name);

/**
 * Returns the name's typed selectors and its untyped one, in an array for the caller to free.
 */
SEL *sel_copyTypedSelectorList(const char *name, unsigned int *count);

/**
 * Copies up to `room` of the name's typed selectors, and returns how many there are.
 */
unsigned int sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned int room);

/**
 * Copies up to `room` of the name's type encodings, and returns how many there are.
 */
unsigned int sel_copyTypes_np(const char *name, const char **types, unsigned int room);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
