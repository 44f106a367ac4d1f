//! Throwing and catching on the system unwinder, for every ABI.
//!
//! With a C++ runtime in the process an object is thrown as a real C++ exception, so that C++
//! handlers see it whole. Otherwise it has a class of its own. Either way the same `Payload`
//! follows the unwinder's header, and each personality gives its landing pads what they expect.

pub mod callbacks;
pub mod catching;
pub mod cxx;
mod lsda;
pub mod matching;
mod personality;
mod state;
pub mod throwing;
pub mod type_info;
mod unwind;

pub use unwind::{Entry, Header};
