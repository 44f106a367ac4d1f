//! Finds the installed runtime, and tells the loader to use it.

use crate::failure::Failure;
use crate::loader::Variable;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const RUNTIME: &str = "libobjc.so.4";
pub const LIBOBJC2_STAND_IN: &str = "libobjc.so.4.6";

/// The folder that holds the runtime's libraries.
pub struct Installation(PathBuf);

impl Installation {
    pub fn find() -> Result<Self, Failure> {
        let own_path = env::current_exe()
            .map_err(|error| Failure::own(format!("cannot tell where it is installed: {error}")))?;
        let prefix = own_path.ancestors().nth(2).unwrap_or(Path::new("/"));
        // `make install` writes this file when LIBDIR is not PREFIX/lib.
        let folder = match fs::read(prefix.join("share/libobjc-rs/libdir")) {
            Ok(line) => OsStr::from_bytes(line.strip_suffix(b"\n").unwrap_or(&line)).into(),
            Err(_) => prefix.join("lib"),
        };
        // The loader splits or expands a path at these, and has no way to quote them.
        if folder.as_os_str().as_bytes().iter().any(|byte| b":;$".contains(byte)) {
            return Err(Failure::own(format!(
                "cannot preload from '{}': install to a path with no colon, semicolon or $",
                folder.display()
            )));
        }
        Ok(Self(folder))
    }

    pub fn library(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The variables that put our runtime under a program. The stand-in for libobjc2 selects
    /// GNUstep's dialect, so only a program that needs that library may get it.
    pub fn variables(&self, needs_libobjc2: bool) -> Result<[Variable; 3], Failure> {
        // A preloaded library satisfies every need of its SONAME, so it wins over an RPATH.
        let mut preload = self.preload_entry(RUNTIME)?;
        if needs_libobjc2 {
            preload.push(":");
            preload.push(self.preload_entry(LIBOBJC2_STAND_IN)?);
        }
        Ok([
            prepend("LD_PRELOAD", preload),
            // A plug-in or a child that needs the stand-in later finds it here.
            prepend("LD_LIBRARY_PATH", self.search_folder().into()),
            // AddressSanitizer insists on loading first, in case an earlier library replaces
            // `malloc` or another function that it intercepts. The runtime replaces none.
            prepend("ASAN_OPTIONS", "verify_asan_link_order=0".into()),
        ])
    }

    /// A folder with no library but ours, which is therefore safe to put on the loader's path.
    fn search_folder(&self) -> PathBuf {
        self.0.join("libobjc-rs")
    }

    /// LD_PRELOAD is split at spaces, but LD_LIBRARY_PATH is not. So a library whose path has a
    /// space is preloaded by the bare name of a link, which no other runtime's folder can hold.
    fn preload_entry(&self, name: &str) -> Result<OsString, Failure> {
        let (path, entry) = if self.0.as_os_str().as_bytes().contains(&b' ') {
            let link = format!("{name}.rs");
            (self.search_folder().join(&link), link.into())
        } else {
            (self.library(name), self.library(name).into())
        };
        // The loader would only warn of a missing library, and go on with another runtime.
        match fs::File::open(&path) {
            Ok(_) => Ok(entry),
            Err(error) => Err(Failure::own(format!("cannot read {}: {error}", path.display()))),
        }
    }
}

fn prepend(name: &'static str, mut value: OsString) -> Variable {
    if let Some(old) = env::var_os(name).filter(|old| !old.is_empty()) {
        value.push(":");
        value.push(old);
    }
    (name, value)
}
