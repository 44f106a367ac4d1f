#!/bin/bash
# OBJC_DISABLE_TAGGED_POINTERS refuses a tagged class.

# shellcheck source=c-tests/tools/parts/switches.sh
. "$TEST_SOURCE/parts/switches.sh"

expect_output "tag accepted" ./eventful
OBJC_DISABLE_TAGGED_POINTERS=YES expect_output "tag refused" ./eventful
