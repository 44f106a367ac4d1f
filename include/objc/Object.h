/* The root class of the GNU ABIs. It has no +alloc: use class_createInstance. */

#ifndef OBJC_OBJECT_H
#define OBJC_OBJECT_H

#include "objc.h"

#ifdef __OBJC__

OBJC_ROOT_CLASS
@interface Object {
    Class isa;
}
- (Class)class;
- (BOOL)isEqual:(id)other;
@end

#endif

#endif
