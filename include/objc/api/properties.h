/* Made from src/api/properties.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_PROPERTIES_H
#define OBJC_API_PROPERTIES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Finds a property of the class or of a superclass. A metaclass has the class properties.
 */
objc_property_t class_getProperty(Class cls, const char *name);

/**
 * Returns the class's own properties in a null-terminated array, for the caller to free.
 */
objc_property_t *class_copyPropertyList(Class cls, unsigned int *count);

/**
 * Declares a property. Returns NO if the class has or inherits one of that name.
 */
BOOL class_addProperty(Class cls,
                       const char *name,
                       const objc_property_attribute_t *attributes,
                       unsigned int count);

/**
 * Like class_addProperty, but replaces a property of that name.
 */
void class_replaceProperty(Class cls,
                           const char *name,
                           const objc_property_attribute_t *attributes,
                           unsigned int count);

/**
 * The property's name.
 */
const char *property_getName(objc_property_t property);

/**
 * The property's attributes, as one string.
 */
const char *property_getAttributes(objc_property_t property);

/**
 * Returns the attributes in an array for the caller to free, which frees their strings too.
 */
objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                      unsigned int *count);

/**
 * Returns one attribute's value for the caller to free, or null if the property lacks it.
 */
char *property_copyAttributeValue(objc_property_t property, const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
