//! Finds a program, and tells whether the loader will let objc-run choose its runtime.

use crate::failure::Failure;
use crate::headers::{Headers, Linking, OWN_FILE};
use std::ffi::{CString, OsStr};
use std::fs::Metadata;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fmt, ptr};

pub struct Program {
    pub path: PathBuf,
    metadata: Metadata,
}

/// Why no runtime can be preloaded into a file.
#[derive(Clone, Copy)]
pub enum Obstacle {
    OtherCpu,
    Static,
    OtherLoader,
}

impl Obstacle {
    pub fn of(headers: &Headers) -> Option<Self> {
        let is_glibc = |name: &OsStr| name.as_bytes().starts_with(b"ld-linux");
        if Headers::read(Path::new(OWN_FILE)).is_ok_and(|own| own.machine != headers.machine) {
            return Some(Self::OtherCpu);
        }
        match &headers.linking {
            Linking::Static => Some(Self::Static),
            Linking::Dynamic { loader } if !loader.file_name().is_some_and(is_glibc) => {
                Some(Self::OtherLoader)
            }
            Linking::Dynamic { .. } | Linking::Library => None,
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::OtherCpu => "it is built for another CPU",
            Self::Static => "it is statically linked, so its runtime cannot be replaced",
            Self::OtherLoader => "it does not use glibc's loader",
        })
    }
}

pub const SET_ID: &str = "it is set-id or has capabilities, so the loader would ignore our runtime";

impl Program {
    /// Finds the file as a shell would.
    pub fn find(name: &OsStr) -> Result<Self, Failure> {
        let path = search(name).ok_or_else(|| Failure::not_found(name))?;
        let metadata = path.metadata().map_err(|error| Failure::starting(&path, &error))?;
        Ok(Self { path, metadata })
    }

    pub fn is_executable(&self) -> bool {
        is_executable(&self.path)
    }

    /// Whether the program gains privileges when this user starts it.
    pub fn gains_privileges(&self) -> bool {
        // SAFETY: neither call has a precondition.
        let (user, group) = unsafe { (libc::getuid(), libc::getgid()) };
        (self.has_mode(libc::S_ISUID) && self.metadata.uid() != user)
            || (self.has_mode(libc::S_ISGID | libc::S_IXGRP) && self.metadata.gid() != group)
            || (self.has_capabilities() && user != 0)
    }

    /// Whether the program gains privileges when anyone but its owner starts it.
    pub fn is_privileged(&self) -> bool {
        self.has_mode(libc::S_ISUID)
            || self.has_mode(libc::S_ISGID | libc::S_IXGRP)
            || self.has_capabilities()
    }

    fn has_mode(&self, bits: u32) -> bool {
        self.metadata.mode() & bits == bits
    }

    fn has_capabilities(&self) -> bool {
        let (path, name) = (c_path(&self.path), c"security.capability");
        // SAFETY: both strings outlive the call, and a size of zero only asks for the length.
        unsafe { libc::getxattr(path.as_ptr(), name.as_ptr(), ptr::null_mut(), 0) > 0 }
    }
}

/// The file that a command of this name would run.
pub fn search(name: &OsStr) -> Option<PathBuf> {
    if name.as_bytes().contains(&b'/') {
        return Some(name.into());
    }
    let folders = env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    // An empty entry means the working folder.
    env::split_paths(&folders)
        .map(|folder| Path::new(".").join(folder).join(name))
        .find(|path| is_executable(path))
}

fn c_path(path: &Path) -> CString {
    CString::new(path.as_os_str().as_bytes()).expect("arguments and variables hold no NUL")
}

fn is_executable(path: &Path) -> bool {
    // SAFETY: the string outlives the call.
    path.is_file() && unsafe { libc::access(c_path(path).as_ptr(), libc::X_OK) } == 0
}
