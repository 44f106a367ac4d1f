//! Finds the installed runtime, and tells the loader to use it.

use crate::{Failure, program::Program};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

const RUNTIME: &str = "libobjc.so.4";
const LIBOBJC2_STAND_IN: &str = "libobjc.so.4.6";

/// The variables that put our runtime under `program`.
pub fn loader_variables(program: &Program) -> Result<[(&'static str, OsString); 2], Failure> {
    let folder = library_folder()?;
    // A preloaded library satisfies every need of its SONAME, so it wins over an RPATH.
    let mut preload = OsString::from(library(&folder, RUNTIME)?);
    // Its presence selects GNUstep's dialect, so other programs must not get it.
    if program.needs(LIBOBJC2_STAND_IN)? {
        preload.push(":");
        preload.push(library(&folder, LIBOBJC2_STAND_IN)?);
    }
    // A plug-in or a child that needs the stand-in later finds it here, with no other library.
    let search_path = folder.join("libobjc-rs").into();
    Ok([prepend("LD_PRELOAD", preload), prepend("LD_LIBRARY_PATH", search_path)])
}

fn library_folder() -> Result<PathBuf, Failure> {
    let own_path = env::current_exe()
        .map_err(|error| Failure::own(format!("cannot tell where it is installed: {error}")))?;
    let prefix = own_path.ancestors().nth(2).unwrap_or(Path::new("/"));
    // `make install` writes this file when LIBDIR is not PREFIX/lib.
    let folder = match fs::read(prefix.join("share/libobjc-rs/libdir")) {
        Ok(line) => OsStr::from_bytes(line.trim_ascii_end()).into(),
        Err(_) => prefix.join("lib"),
    };
    // The loader splits or expands at these, and has no way to quote them.
    if folder.as_os_str().as_bytes().iter().any(|byte| b" :;$".contains(byte)) {
        return Err(Failure::own(format!(
            "cannot preload from '{}': install to a path with no space, colon, semicolon or $",
            folder.display()
        )));
    }
    Ok(folder)
}

/// The loader would only warn of a missing library, and go on with another runtime.
fn library(folder: &Path, name: &str) -> Result<PathBuf, Failure> {
    let path = folder.join(name);
    match fs::File::open(&path) {
        Ok(_) => Ok(path),
        Err(error) => Err(Failure::own(format!("cannot read {}: {error}", path.display()))),
    }
}

fn prepend(name: &'static str, mut value: OsString) -> (&'static str, OsString) {
    if let Some(old) = env::var_os(name).filter(|old| !old.is_empty()) {
        value.push(":");
        value.push(old);
    }
    (name, value)
}
