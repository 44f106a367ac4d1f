//! Reads how an ELF file is linked from its headers alone, so a large program costs no more.

use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use object::{Endianness, ReadCache, ReadRef, elf};
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// objc-run's own executable, which shows the CPU and the loader of this machine.
pub const OWN_FILE: &str = "/proc/self/exe";

pub struct Headers {
    pub linking: Linking,
    /// The CPU and its word size.
    pub machine: (elf::Machine, bool),
    /// The file was linked with this runtime's `-lobjc`.
    pub has_start_object: bool,
    /// The file names an audit library, which the loader runs even when it only lists libraries.
    pub has_auditor: bool,
}

pub enum Linking {
    Dynamic { loader: PathBuf },
    Static,
    Library,
}

pub enum Unreadable {
    Io(io::Error),
    Script,
    NotElf,
    NotLinked,
    CutShort,
    Damaged(object::Error),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<object::Error> for Unreadable {
    fn from(error: object::Error) -> Self {
        Self::Damaged(error)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(out),
            Self::Script => write!(out, "it is a script, not ELF: name the program that it starts"),
            Self::NotElf => write!(out, "it is not an ELF file"),
            Self::NotLinked => write!(out, "it is ELF, but neither a program nor a shared library"),
            Self::CutShort => write!(out, "the ELF file is cut short"),
            Self::Damaged(error) => write!(out, "the ELF file is damaged or cut short ({error})"),
        }
    }
}

impl Headers {
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        // Opening a pipe would wait for its writer.
        if !path.metadata()?.is_file() {
            return Err(Unreadable::NotElf);
        }
        let data = &ReadCache::new(File::open(path)?);
        let starts_with = |text: &[u8]| data.read_bytes_at(0, text.len() as u64) == Ok(text);
        if starts_with(b"\x7fELF\x01") {
            Self::parse::<elf::FileHeader32<Endianness>>(data)
        } else if starts_with(b"\x7fELF") {
            Self::parse::<elf::FileHeader64<Endianness>>(data)
        } else if starts_with(b"#!") {
            Err(Unreadable::Script)
        } else {
            Err(Unreadable::NotElf)
        }
    }

    fn parse<Header: FileHeader>(data: &ReadCache<File>) -> Result<Self, Unreadable> {
        let header = Header::parse(data)?;
        let endian = header.endian()?;
        let linking = match header.e_type(endian) {
            elf::ET_EXEC => Linking::Static,
            elf::ET_DYN => Linking::Library,
            _ => return Err(Unreadable::NotLinked),
        };
        let machine = (header.e_machine(endian), header.is_class_64());
        let mut headers = Self { linking, machine, has_start_object: false, has_auditor: false };
        let mut loader = None;
        for segment in header.program_headers(endian, data)? {
            let (offset, size) = segment.file_range(endian);
            if Ok(true) == data.len().map(|length| size > length.saturating_sub(offset)) {
                return Err(Unreadable::CutShort);
            }
            loader = loader.or(segment.interpreter(endian, data)?);
            for note in segment.notes(endian, data)?.into_iter().flatten() {
                headers.has_start_object |= note?.name() == b"libobjc";
            }
            for entry in segment.dynamic(endian, data)?.unwrap_or_default() {
                match entry.tag(endian) {
                    elf::DT_AUDIT | elf::DT_DEPAUDIT => headers.has_auditor = true,
                    elf::DT_FLAGS_1 if entry.val(endian) & elf::DF_1_PIE.0 != 0 => {
                        headers.linking = Linking::Static;
                    }
                    _ => {}
                }
            }
        }
        if let Some(loader) = loader {
            headers.linking = Linking::Dynamic { loader: OsStr::from_bytes(loader).into() };
        }
        Ok(headers)
    }

    pub fn loader(&self) -> Option<&Path> {
        match &self.linking {
            Linking::Dynamic { loader } => Some(loader),
            Linking::Static | Linking::Library => None,
        }
    }
}
