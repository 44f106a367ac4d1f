//! Selectors, classes and their parts, the method cache, and edits to them. Runs no user code.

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

pub mod built_in;
pub mod cache;
mod class;
pub mod dialect;
mod edit;
mod invalidate;
mod ivar;
pub mod mentions;
mod method;
pub mod names;
mod object;
mod pair;
mod property;
mod protocol;
mod realize;
mod selector;
mod traits;
mod typed;
mod world;

pub use class::*;
pub use invalidate::CACHE_VERSION;
pub use ivar::Ivar;
pub use method::Method;
pub use object::*;
pub use property::Property;
pub use protocol::{Description, Protocol};
pub use selector::*;
pub use world::World;
