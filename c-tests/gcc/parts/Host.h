// A class of the program, which bundle.m extends.

#include "TestRoot.h"

@interface Host : TestRoot
@end
