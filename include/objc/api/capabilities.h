/* Made from src/api/capabilities.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_CAPABILITIES_H
#define OBJC_API_CAPABILITIES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns 1 if the runtime has the feature that an OBJC_CAP_ macro names, and otherwise 0.
 */
int objc_test_capability(int capability);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
