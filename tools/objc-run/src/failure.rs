//! Why objc-run did not start or check a program. The exit statuses are those of env(1).

use std::ffi::{OsStr, c_int};
use std::fmt::Display;
use std::io;
use std::path::Path;

pub struct Failure {
    pub status: c_int,
    pub message: String,
}

pub const NOT_FOUND: c_int = 127;

impl Failure {
    /// objc-run itself could not do its work.
    pub fn own(message: String) -> Self {
        Self { status: 125, message }
    }

    /// The program exists, but cannot run on this runtime.
    pub fn refused(program: &Path, reason: impl Display) -> Self {
        Self { status: 126, message: format!("{}: {reason}", program.display()) }
    }

    pub fn not_found(program: &OsStr) -> Self {
        Self { status: NOT_FOUND, message: format!("{}: not found", program.display()) }
    }

    /// The system refused to open or execute the program.
    pub fn starting(program: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound if program.exists() => {
                Self::refused(program, "its interpreter was not found")
            }
            io::ErrorKind::NotFound => Self::not_found(program.as_os_str()),
            _ => Self::refused(program, error),
        }
    }
}
