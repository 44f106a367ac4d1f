#!/bin/bash
# A framework can define the class of stack blocks itself, in its own storage, as ObjFW does.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

cat >framework.m <<'END'
#include <objc/NSObject.h>

void *_NSConcreteStackBlock[12];
static void *metaclass[12];

@interface OwnBlock : NSObject
@end

@implementation OwnBlock
+ (void)load {
    objc_registerClassPair(objc_initializeClassPair(self, "OwnStackBlock",
                                                    (Class)_NSConcreteStackBlock, (Class)metaclass));
}
@end
END
cat >main.m <<'END'
#include <objc/NSObject.h>
#include <stdio.h>

int main(int count, char **arguments) {
    id block = ^{ return arguments[count - 1]; };
    printf("%s < %s\n", class_getName([block class]), class_getName([block superclass]));
}
END
compile apple -fPIC -shared framework.m "-L$TEST_LIBDIR" -lobjc -o libframework.so
build apple -fblocks main.m ./libframework.so -o program
expect_output "OwnStackBlock < OwnBlock" run ./program
