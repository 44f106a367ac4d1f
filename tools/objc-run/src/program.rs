//! Finds the program, and checks that the loader will let us choose its runtime.

use crate::Failure;
use elf::{ElfStream, abi, endian::AnyEndian, file::Class};
use std::ffi::{CStr, CString, OsStr};
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, ptr};

const MACHINE: u16 = if cfg!(target_arch = "aarch64") { abi::EM_AARCH64 } else { abi::EM_X86_64 };

pub struct Program {
    pub path: PathBuf,
    /// None for a script, or a file that we may run but not read.
    loader: Option<PathBuf>,
}

impl Program {
    pub fn find(name: &OsStr) -> Result<Self, Failure> {
        let path = search(name).ok_or_else(|| Failure::not_found(name))?;
        let metadata = path.metadata().map_err(|error| Failure::starting(&path, &error))?;
        if !is_runnable(&path) {
            return Err(Failure::refused(&path, "not an executable file"));
        }
        let loader = loader_of(&path).map_err(|reason| Failure::refused(&path, reason))?;
        if gains_privileges(&path, &metadata) {
            let reason = "it is set-id or has capabilities, so the loader would ignore our runtime";
            return Err(Failure::refused(&path, reason));
        }
        Ok(Self { path, loader })
    }

    /// Whether the program or any library under it names `soname`. Asks the loader, as ldd does.
    pub fn needs(&self, soname: &str) -> Result<bool, Failure> {
        let Some(loader) = &self.loader else { return Ok(false) };
        let listing = self.list_libraries(loader).map_err(|error| {
            Failure::refused(&self.path, &format!("cannot run {}: {error}", loader.display()))
        })?;
        Ok(listing.lines().any(|line| line.split_whitespace().next() == Some(soname)))
    }

    fn list_libraries(&self, loader: &Path) -> io::Result<String> {
        let mut child = Command::new(loader)
            // $ORIGIN is the folder of the file itself, not of a link to it.
            .arg(self.path.canonicalize()?)
            .env("LD_TRACE_LOADED_OBJECTS", "1")
            // A preloaded library would be listed by its path, hiding who needs it.
            .env_remove("LD_PRELOAD")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut listing = Vec::new();
        child.stdout.take().expect("it is piped").read_to_end(&mut listing)?;
        // Waiting fails if our parent left SIGCHLD ignored, and the status tells us nothing.
        let _ = child.wait();
        Ok(String::from_utf8_lossy(&listing).into_owned())
    }
}

fn search(name: &OsStr) -> Option<PathBuf> {
    if name.as_bytes().contains(&b'/') {
        return Some(name.into());
    }
    let folders = env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    // An empty entry means the working folder.
    env::split_paths(&folders)
        .map(|folder| Path::new(".").join(folder).join(name))
        .find(|path| is_runnable(path))
}

fn c_path(path: &Path) -> CString {
    CString::new(path.as_os_str().as_bytes()).expect("arguments and variables hold no NUL")
}

fn is_runnable(path: &Path) -> bool {
    // SAFETY: the string outlives the call.
    path.is_file() && unsafe { libc::access(c_path(path).as_ptr(), libc::X_OK) } == 0
}

fn gains_privileges(path: &Path, metadata: &Metadata) -> bool {
    let has = |bits| metadata.mode() & bits == bits;
    // SAFETY: neither call has a precondition.
    let (user, group) = unsafe { (libc::getuid(), libc::getgid()) };
    // SAFETY: both strings outlive the call, and a size of zero only asks for the length.
    let capabilities = unsafe {
        libc::getxattr(c_path(path).as_ptr(), c"security.capability".as_ptr(), ptr::null_mut(), 0)
    };
    (has(libc::S_ISUID) && metadata.uid() != user)
        || (has(libc::S_ISGID | libc::S_IXGRP) && metadata.gid() != group)
        || (capabilities > 0 && user != 0)
}

/// The dynamic loader that an ELF file names, or why no runtime can be preloaded into it.
fn loader_of(path: &Path) -> Result<Option<PathBuf>, &'static str> {
    let Ok(file) = File::open(path) else { return Ok(None) };
    let Ok(elf) = ElfStream::<AnyEndian, _>::open_stream(&file) else { return Ok(None) };
    if elf.ehdr.e_machine != MACHINE || elf.ehdr.class != Class::ELF64 {
        return Err("it is built for another CPU");
    }
    let segment = (elf.segments().iter().find(|segment| segment.p_type == abi::PT_INTERP))
        .ok_or("it is statically linked, so its runtime cannot be replaced")?;

    let mut name = vec![0; segment.p_filesz.min(libc::PATH_MAX as u64) as usize];
    let damaged = "the name of its loader is damaged";
    file.read_exact_at(&mut name, segment.p_offset).map_err(|_| damaged)?;
    let name = CStr::from_bytes_until_nul(&name).map_err(|_| damaged)?;
    let loader = Path::new(OsStr::from_bytes(name.to_bytes()));
    // Another loader would also run the program when asked for its libraries.
    if !loader.file_name().is_some_and(|name| name.as_bytes().starts_with(b"ld-linux")) {
        return Err("it does not use glibc's loader");
    }
    Ok(Some(loader.into()))
}
