//! The few things that Rust code does differently on each CPU. Every CPU's file has the same items.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
mod target;

#[cfg(not(target_arch = "x86_64"))]
mod exclusive;

pub use target::*;
