/* Made from src/api/slots.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_SLOTS_H
#define OBJC_API_SLOTS_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the function for a message. If a proxy is to get it, `receiver` is changed.
 */
IMP objc_msg_lookup2(id *receiver, SEL selector);

/**
 * Like objc_msg_lookup2. The slot never changes, so it does not follow later edits. `sender` is
 * ignored.
 */
struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id _sender);

/**
 * Like objc_msg_lookup2. `version` is set to 0 unless the slot may be kept.
 */
struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector, uint64_t *version);

/**
 * Looks up a send to super. The slot never changes, so it does not follow later edits.
 */
struct objc_slot2 *objc_slot_lookup_super2(struct objc_super *target, SEL selector);

/**
 * The method that the class has or inherits, or null. Sets `version` unless that is null.
 */
struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version);

/**
 * Describes the method that the class now has or inherits, or returns null.
 */
struct objc_slot *objc_get_slot(Class cls, SEL selector);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
