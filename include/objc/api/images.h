/* Made from src/api/images.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_IMAGES_H
#define OBJC_API_IMAGES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The path of the file that the class came from, or null if it was made at run time. A hook from
 * objc_setHook_getImageName may answer otherwise.
 */
const char *class_getImageName(Class cls);

/**
 * Puts a hook at the head of the chain that class_getImageName asks. `previous` is set, before
 * the hook can run, to the one that it should ask about classes that it does not know.
 */
void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *previous);

/**
 * Returns the paths of the files that brought Objective-C, in an array for the caller to free.
 */
const char **objc_copyImageNames(unsigned int *count);

/**
 * Calls a function for each image that has brought Objective-C, and later for each new one, after
 * its classes are registered and before their +load. The function is given the image's ELF header.
 */
void objc_addLoadImageFunc(objc_func_loadImage function);

/**
 * Returns the names of a file's classes, in an array for the caller to free. `path` is any that
 * leads to the file, or the name that class_getImageName or dladdr gives for it.
 */
const char **objc_copyClassNamesForImage(const char *path, unsigned int *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
