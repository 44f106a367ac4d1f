//! Asks the dynamic loader which libraries a file would get, as ldd does. Nothing of the file runs.

use crate::failure::Failure;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A variable of the environment, and its value.
pub type Variable = (&'static str, OsString);

#[derive(Default)]
pub struct Listing {
    /// In the order in which the loader searches them for a symbol.
    pub libraries: Vec<Library>,
    /// The loader's other lines: its errors and warnings.
    pub complaints: Vec<String>,
}

pub struct Library {
    /// The name by which it was asked for.
    pub name: OsString,
    /// None if the loader did not find it.
    pub path: Option<PathBuf>,
}

impl Listing {
    /// Lists the libraries of `file`, with `variables` added to the environment.
    pub fn of(file: &Path, loader: &Path, variables: &[Variable]) -> Result<Self, Failure> {
        let output = trace(file, loader, variables).map_err(|error| {
            Failure::refused(file, format!("cannot run {}: {error}", loader.display()))
        })?;
        let mut listing = Self::default();
        for line in output.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
            match line.strip_prefix(b"\t") {
                Some(entry) => listing.libraries.extend(Library::parse(entry)),
                None => listing.complaints.push(String::from_utf8_lossy(line).into()),
            }
        }
        Ok(listing)
    }

    pub fn has(&self, soname: &str) -> bool {
        self.libraries.iter().any(|library| library.name == soname)
    }
}

impl Library {
    /// Reads `NAME => PATH (ADDRESS)`, `PATH (ADDRESS)` or `NAME => not found`.
    fn parse(entry: &[u8]) -> Option<Self> {
        let text = |bytes| OsStr::from_bytes(bytes).to_owned();
        if let Some(name) = entry.strip_suffix(b" => not found") {
            return Some(Self { name: text(name), path: None });
        }
        let entry = &entry[..entry.windows(4).rposition(|bytes| bytes == b" (0x")?];
        let (name, path) = match entry.windows(4).position(|bytes| bytes == b" => ") {
            Some(arrow) => (&entry[..arrow], &entry[arrow + 4..]),
            None => (entry, entry),
        };
        // The kernel's virtual library has no file.
        (!path.starts_with(b"linux-"))
            .then(|| Self { name: text(name), path: Some(text(path).into()) })
    }
}

fn trace(file: &Path, loader: &Path, variables: &[Variable]) -> io::Result<Vec<u8>> {
    let (mut reader, writer) = io::pipe()?;
    let mut child = Command::new(loader)
        // $ORIGIN is the folder of the file itself, not of a link to it.
        .arg(file.canonicalize()?)
        .env("LD_TRACE_LOADED_OBJECTS", "1")
        // A preloaded library would be listed by its path, hiding who needs it.
        .env_remove("LD_PRELOAD")
        // Under these the loader would print more, and relocate, which runs the libraries' code.
        .env_remove("LD_DEBUG")
        .env_remove("LD_VERBOSE")
        .env_remove("LD_WARN")
        .envs(variables.iter().cloned())
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let mut output = Vec::new();
    reader.read_to_end(&mut output)?;
    // Waiting fails if our parent left SIGCHLD ignored, and the output tells all that we need.
    _ = child.wait();
    Ok(output)
}
