//! Prepares the file of `--output`. It never empties a file that the command needs.

use crate::failure::Failure;
use crate::headers::{Headers, Unreadable};
use crate::program;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{self, Path, PathBuf};

/// Creates or empties `file`, and returns its absolute path, since the program may change folder.
/// The runtime only appends, so that processes can share the file.
pub fn prepare(file: &Path, command: &[OsString]) -> Result<PathBuf, Failure> {
    let failed = |error| Failure::own(format!("cannot write {}: {error}", file.display()));
    let absolute = path::absolute(file).map_err(failed)?;
    let refuse_if_needed = |metadata: &Metadata| match role(file, metadata, command) {
        Some(role) => Err(Failure::own(format!("will not overwrite {}: {role}", file.display()))),
        None => Ok(()),
    };
    match file.metadata() {
        // Opening and closing a pipe would end its reader.
        Ok(metadata) if metadata.file_type().is_fifo() => {}
        Ok(metadata) => {
            refuse_if_needed(&metadata)?;
            File::create(file).map_err(failed)?;
        }
        // Only a file that exists can be recognised under another name.
        Err(_) => {
            let metadata = File::create(file).and_then(|new| new.metadata()).map_err(failed)?;
            if let Err(refusal) = refuse_if_needed(&metadata) {
                file.canonicalize().and_then(fs::remove_file).map_err(failed)?;
                return Err(refusal);
            }
        }
    }
    Ok(absolute)
}

/// What `file` is to the command, if emptying it would do harm.
fn role(file: &Path, metadata: &Metadata, command: &[OsString]) -> Option<&'static str> {
    let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
    let is_file = |path: &Path| path.metadata().is_ok_and(|it| identity(&it) == identity(metadata));
    let runs_file = |name: &OsStr| program::search(name).is_some_and(|path| is_file(&path));
    let names_file = |word: &OsString| runs_file(word) || paths_in(word).any(is_file);
    if !metadata.is_file() {
        None
    } else if runs_file(&command[0]) {
        Some("it is the program")
    } else if command[1..].iter().any(names_file) {
        Some("the program's arguments name it")
    } else if is_file(Path::new("/dev/stdin")) {
        Some("it is the program's standard input")
    } else if matches!(Headers::read(file), Ok(_) | Err(Unreadable::NotLinked)) {
        Some("it holds compiled code")
    } else {
        None
    }
}

/// The parts of an argument that could be a path: all of it, the rest of `-oPATH` or `@PATH`,
/// and each item of `--option=PATH`, `PATH,PATH`, `PATH:PATH` or a shell's command line.
fn paths_in(word: &OsStr) -> impl Iterator<Item = &Path> {
    let word = word.as_bytes();
    let is_separator = |byte: &u8| b"=,:@;<>|&()'\" \t\n".contains(byte);
    let after_letter = word.strip_prefix(b"-").and_then(|option| option.get(1..));
    let after_separator = word.splitn(2, is_separator).skip(1);
    let parts = word.split(is_separator).chain(after_letter).chain(after_separator).chain([word]);
    parts.map(|part| Path::new(OsStr::from_bytes(part)))
}
