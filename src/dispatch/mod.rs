//! What happens when the cache probe misses: lookup, `+initialize`, resolvers and forwarding.
//!
//! User code runs here, always with no lock held. A signal handler or a coroutine may send a
//! message between any two steps, so nothing that belongs to one send is kept in thread state.

mod depth;
mod entry;
pub mod forward;
pub mod hooks;
pub mod initialize;
pub mod lookup;
pub mod send;
pub mod slot;

pub use entry::{Super, imp_for_send, imp_for_super};
