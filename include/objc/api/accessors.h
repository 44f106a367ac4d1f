/* Made from src/api/accessors.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_ACCESSORS_H
#define OBJC_API_ACCESSORS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Reads the object at `offset` in `owner`. An atomic read is retained and autoreleased.
 */
id objc_getProperty(id owner, SEL _selector, ptrdiff_t offset, BOOL atomic);

/**
 * Stores an object at `offset` in `owner`: retained if `copy` is 0, a mutable copy if it is 2,
 * and otherwise a copy.
 */
void objc_setProperty(id owner,
                      SEL _selector,
                      ptrdiff_t offset,
                      id value,
                      BOOL atomic,
                      int8_t copy);

/**
 * The setter of an atomic, retaining property.
 */
void objc_setProperty_atomic(id owner, SEL _selector, id value, ptrdiff_t offset);

/**
 * The setter of an atomic, copying property.
 */
void objc_setProperty_atomic_copy(id owner, SEL _selector, id value, ptrdiff_t offset);

/**
 * The setter of a nonatomic, retaining property.
 */
void objc_setProperty_nonatomic(id owner, SEL _selector, id value, ptrdiff_t offset);

/**
 * The setter of a nonatomic, copying property.
 */
void objc_setProperty_nonatomic_copy(id owner, SEL _selector, id value, ptrdiff_t offset);

/**
 * Copies `size` bytes to or from a property. An atomic copy is never torn.
 */
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL _has_objects);

/**
 * GNUstep's name for objc_copyStruct.
 */
void objc_copyPropertyStruct(void *to,
                             const void *from,
                             ptrdiff_t size,
                             BOOL atomic,
                             BOOL has_objects);

/**
 * Like objc_copyStruct, when `from` is the property.
 */
void objc_getPropertyStruct(void *to,
                            const void *from,
                            ptrdiff_t size,
                            BOOL atomic,
                            BOOL _has_objects);

/**
 * Like objc_copyStruct, when `to` is the property.
 */
void objc_setPropertyStruct(void *to,
                            const void *from,
                            ptrdiff_t size,
                            BOOL atomic,
                            BOOL _has_objects);

/**
 * Copies a C++ object to or from an atomic property, by calling `copier`.
 */
void objc_copyCppObjectAtomic(void *to, const void *from, objc_cxx_copier copier);

/**
 * Like objc_copyCppObjectAtomic, when `from` is the property.
 */
void objc_getCppObjectAtomic(void *to, const void *from, objc_cxx_copier copier);

/**
 * Like objc_copyCppObjectAtomic, when `to` is the property.
 */
void objc_setCppObjectAtomic(void *to, const void *from, objc_cxx_copier copier);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
