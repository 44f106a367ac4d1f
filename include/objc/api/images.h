/* Made from src/api/images.rs by include/generate.sh. Include the headers one folder up. */

#ifndef OBJC_API_IMAGES_H
#define OBJC_API_IMAGES_H

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The path of the file that the class came from, or null if it was made at run time.
 */
const char *class_getImageName(Class cls);

/**
 * Returns the paths of the files that brought Objective-C, in an array for the caller to free.
 */
const char **objc_copyImageNames(unsigned int *count);

/**
 * Returns the names of a file's classes, in an array for the caller to free.
 */
const char **objc_copyClassNamesForImage(const char *path, unsigned int *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
