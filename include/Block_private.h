#include "objc/blocks_private.h"
