//! The exported C functions. Each checks, converts and makes one call.
//!
//! Their doc comments, less the `# Safety` sections, become the headers. The core's handles, such
//! as `Class` and `Object`, promise a live value. Only the C caller can keep that promise, so every
//! export that reads through a pointer is `unsafe`.

#![allow(non_snake_case, reason = "the names are C's")]

mod accessors;
mod allocation;
mod arc;
mod associations;
mod block_imps;
mod blocks;
mod capabilities;
mod class_hooks;
mod class_list;
mod class_pairs;
mod classes;
mod compiler_loading;
mod compiler_lookups;
mod debuggers;
mod deprecated;
mod developer;
mod encoding;
mod enumerate;
mod exceptions;
mod hooks;
mod images;
mod ivars;
mod lookup;
mod method_types;
mod methods;
mod objects;
mod properties;
mod protocols;
mod root;
mod selectors;
mod shortcuts;
mod slots;
mod sync;
mod threads;
mod types;
mod weak;
