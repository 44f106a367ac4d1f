//! An Objective-C runtime for code built for GCC's, GNUstep's and Apple's ABIs.
//!
//! Each folder imports only from those declared before it. docs/architecture.md is the map.

#[macro_use]
mod sys;

mod encoding;

mod abi;

#[macro_use]
mod model;

mod report;

#[macro_use]
mod dispatch;

mod memory;

mod exception;

mod foundation;

mod loader;

mod builtin;

mod api;
