#!/bin/bash
# autogsdoc writes the same documentation as on the system's runtime.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need autogsdoc

document() {
    cat >Shape.h <<'HEADER'
/** <title>Shape</title><author name="Nobody"></author><date>2001-01-01</date> */

/** A closed figure. */
@interface Shape : NSObject
/** Counts the sides. */
- (int)sides;
@end
HEADER
    on "$1" autogsdoc -Project Shapes -DocumentationDirectory . Shape.h
    cat Shape.gsdoc
}

same_everywhere "Counts the sides." document
