/* Made from src/api/protocols.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_PROTOCOLS_H
#define OBJC_API_PROTOCOLS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Finds a protocol by name.
 */
Protocol *objc_getProtocol(const char *name);

/**
 * Returns all protocols in a null-terminated array, for the caller to free.
 */
Protocol *OBJC_UNRETAINED *objc_copyProtocolList(unsigned int *count);

/**
 * The protocol's name.
 */
OBJC_NOT_TAIL_CALLED
const char *protocol_getName(Protocol *protocol);

/**
 * Whether two protocols have one name. Each image may have its own copy of a protocol.
 */
BOOL protocol_isEqual(Protocol *first, Protocol *second);

/**
 * Whether a protocol is the other, or adopts it directly or indirectly.
 */
BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);

/**
 * Returns the protocols that this one adopts directly, in an array for the caller to free.
 */
Protocol *OBJC_UNRETAINED *protocol_copyProtocolList(Protocol *protocol, unsigned int *count);

/**
 * Whether the class conforms to the protocol. Only GNUstep's dialect looks at superclasses.
 */
OBJC_NOT_TAIL_CALLED
BOOL class_conformsToProtocol(Class cls, Protocol *protocol);

/**
 * Makes the class adopt a protocol. Returns NO if it conforms already.
 */
BOOL class_addProtocol(Class cls, Protocol *protocol);

/**
 * Returns the protocols that the class itself adopts, in an array for the caller to free.
 */
Protocol *OBJC_UNRETAINED *class_copyProtocolList(Class cls, unsigned int *count);

/**
 * Finds a method that the protocol declares. Except in GCC's dialect, adopted protocols count.
 */
OBJC_NOT_TAIL_CALLED
struct objc_method_description protocol_getMethodDescription(Protocol *protocol,
                                                             SEL selector,
                                                             BOOL required,
                                                             BOOL instance);

/**
 * A declared method's types, with the classes of objects where the compiler recorded them.
 */
const char *_protocol_getMethodTypeEncoding(Protocol *protocol,
                                             SEL selector,
                                             BOOL required,
                                             BOOL instance);

/**
 * Returns the protocol's own methods of one kind, in an array for the caller to free.
 */
OBJC_NOT_TAIL_CALLED
struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required,
                                                                   BOOL instance,
                                                                   unsigned int *count);

/**
 * Finds a property of the protocol, or of one that it adopts.
 */
objc_property_t protocol_getProperty(Protocol *protocol,
                                     const char *name,
                                     BOOL required,
                                     BOOL instance);

/**
 * Returns the protocol's own required instance properties, in an array for the caller to free.
 */
objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *count);

/**
 * Like protocol_copyPropertyList, for properties of any one kind.
 */
objc_property_t *protocol_copyPropertyList2(Protocol *protocol,
                                            unsigned int *count,
                                            BOOL required,
                                            BOOL instance);

/**
 * Starts a protocol. Returns nil if the name is taken.
 */
Protocol *objc_allocateProtocol(const char *name);

/**
 * Finishes a protocol: its name now finds it, and it can no longer be changed.
 */
void objc_registerProtocol(Protocol *protocol);

/**
 * Declares a method in a protocol that is not yet registered.
 */
void protocol_addMethodDescription(Protocol *protocol,
                                   SEL selector,
                                   const char *types,
                                   BOOL required,
                                   BOOL instance);

/**
 * Makes a protocol that is not yet registered adopt another.
 */
void protocol_addProtocol(Protocol *protocol, Protocol *adopted);

/**
 * Declares a property in a protocol that is not yet registered.
 */
void protocol_addProperty(Protocol *protocol,
                          const char *name,
                          const objc_property_attribute_t *attributes,
                          unsigned int count,
                          BOOL required,
                          BOOL instance);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
