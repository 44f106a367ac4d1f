//! What happens when the cache probe misses: lookup, `+initialize`, resolvers and forwarding.

mod entry;
pub mod forward;
pub mod initialize;
pub mod lookup;
pub mod send;

pub use entry::{Super, imp_for_send, imp_for_super};
