/* Made from src/api/developer.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_DEVELOPER_H
#define OBJC_API_DEVELOPER_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Chooses what happens when an image defines a class whose name is taken. In developer mode a
 * class with the same superclass and ivars gives its methods to the earlier class, and so to its
 * instances. Any other class takes over the name. In user mode the earlier class keeps both.
 */
void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
