//! Selectors, classes and their parts, the method cache, and edits to them. No user code runs here.
//!
//! A file imports only from its own group below and from earlier groups.

/// Makes a handle, which wraps one reference, compare and hash by address.
macro_rules! by_address {
    ($handle:ty) => {
        impl PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                std::ptr::hash(self.0, hasher);
            }
        }
    };
}

// Tables that know nothing of classes.
pub mod cache;
mod ivar_layout;
mod name_map;
mod selector;
mod typed_index;

// Handles and descriptions, which are read with no lock.
mod address_cache;
pub mod built_in;
mod class;
pub mod dialect;
mod members;
mod method;
mod object;
pub mod packed_isa;
mod protocol;

// The class lock and what it guards.
mod registry;

// What makes a class ready for use.
mod derived_flags;
mod hierarchy;
pub mod names;
mod realize;
mod sharing;

// Questions about classes, and changes to them.
mod caching;
mod conformance;
mod edit;
mod ivar;
mod pair;
mod property;
mod reflection;
mod search;
mod typed;

pub use address_cache::AddressCache;
pub use caching::CACHE_VERSION;
pub use class::*;
pub use derived_flags::COUNTING_MESSAGES;
pub use members::{Ivar, Property};
pub use method::Method;
pub use object::*;
pub use protocol::{Description, Protocol};
pub use registry::Registry;
pub use search::MayCache;
pub use selector::*;
