//! The known ways in which a program fails on this runtime, each with its cause and its fix.
//! docs/tools.md lists them by their ids.

mod linking;
mod mixing;
mod starting;
mod wording;

pub use linking::linking;
pub use mixing::mixing;
pub use starting::{obstacle, starting};
