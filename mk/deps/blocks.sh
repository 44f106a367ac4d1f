# shellcheck shell=bash
# A second blocks runtime, which a test links before ours.

needs_for_blocks() {
    need libblocksruntime-dev has_library gcc libBlocksRuntime.so
}

add_to test needs_for_blocks
