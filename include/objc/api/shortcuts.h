/* Made from src/api/shortcuts.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_SHORTCUTS_H
#define OBJC_API_SHORTCUTS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * [cls alloc], without the send unless the class overrides it.
 */
OBJC_RETURNS_RETAINED
id objc_alloc(Class cls);

/**
 * [cls allocWithZone:nil], without the send unless the class overrides it.
 */
OBJC_RETURNS_RETAINED
id objc_allocWithZone(Class cls);

/**
 * [[cls alloc] init], without the sends unless the class overrides them.
 */
OBJC_RETURNS_RETAINED
id objc_alloc_init(Class cls);

/**
 * [cls new].
 */
OBJC_RETURNS_RETAINED
id objc_opt_new(Class cls);

/**
 * [object self].
 */
id objc_opt_self(id object);

/**
 * [object class].
 */
Class objc_opt_class(id object);

/**
 * [object isKindOfClass:cls].
 */
BOOL objc_opt_isKindOfClass(id object, Class cls);

/**
 * [object respondsToSelector:selector].
 */
BOOL objc_opt_respondsToSelector(id object, SEL selector);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
