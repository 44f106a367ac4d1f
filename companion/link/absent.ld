/* The companion library was not built. The linker prints this name when it cannot find the file. */
INPUT("libobjc-foundation (install clang and libgnustep-base-dev, then build libobjc-rs again)")
