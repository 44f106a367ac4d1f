//! Explains a class, selector or protocol that the runtime was never told of.
//!
//! Apple-ABI code has no constructor of its own, so an image that was linked without `-lobjc` is
//! never registered. A wild pointer looks the same at first, and must not get that advice.
//! Callers are about to abort and may hold any lock, so this asks the kernel and not the loader.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

/// Advice to append to a fatal message, if `address` lies in an image that has Apple-ABI
/// code and no start object. Otherwise `usual_cause`.
#[cold]
pub fn cause(address: usize, usual_cause: &str) -> String {
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    match file_at(&maps, address).filter(|file| lacks_start_object(file) == Some(true)) {
        Some(file) => format!("link its image with -lobjc ({})", file.escape_ascii()),
        None => usual_cause.into(),
    }
}

/// The file that `maps`, whose lines are `START-END ... PATH`, shows at `address`.
fn file_at(maps: &[u8], address: usize) -> Option<&[u8]> {
    maps.split(|&byte| byte == b'\n').find_map(|line| {
        let mut fields = line.split(|byte| b"- ".contains(byte));
        let mut bound = || usize::from_str_radix(str::from_utf8(fields.next()?).ok()?, 16).ok();
        let path = &line[line.iter().position(|&byte| byte == b'/')?..];
        (bound()?..bound()?).contains(&address).then_some(path)
    })
}

/// Looks for the names of sections, which are in the file but not in memory. The runtime's own
/// file has all of these strings, and so is never blamed.
fn lacks_start_object(path: &[u8]) -> Option<bool> {
    let mut file = File::open(OsStr::from_bytes(path)).ok()?;
    let mut magic = [0; 4];
    file.read_exact(&mut magic).ok().filter(|()| magic == *b"\x7fELF")?;
    let mut contents = Vec::new();
    file.read_to_end(&mut contents).ok()?;
    let has = |name: &[u8]| {
        let (text, length) = (contents.as_ptr().cast(), contents.len());
        // SAFETY: both buffers are as long as stated.
        !unsafe { libc::memmem(text, length, name.as_ptr().cast(), name.len()) }.is_null()
    };
    Some((has(b"objc_selrefs\0") || has(b"objc_const\0")) && !has(b".note.objc\0"))
}

#[cfg(test)]
mod tests {
    use super::file_at;

    #[test]
    fn an_address_leads_to_the_file_that_is_mapped_there() {
        let maps = b"1000-2000 r--p 0 fe:00 7   /my lib-1.so\n2000-3000 rw-p 0 00:00 0   [heap]\n";
        assert_eq!(file_at(maps, 0x1fff), Some(&b"/my lib-1.so"[..]));
        assert_eq!(file_at(maps, 0x2000), None);
    }
}
