/* Made from src/api/associations.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ASSOCIATIONS_H
#define OBJC_API_ASSOCIATIONS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the value that `owner` has under `key`, or nil. All selectors of one name are one key.
 */
id objc_getAssociatedObject(id owner, const void *key);

/**
 * Gives `owner` a value under `key`. Nil removes the key.
 */
void objc_setAssociatedObject(id owner, const void *key, id value, objc_AssociationPolicy policy);

/**
 * Removes all of an object's values.
 */
void objc_removeAssociatedObjects(id owner);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
