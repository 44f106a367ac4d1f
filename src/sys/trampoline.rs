//! Any number of distinct code addresses, each calling a block, with no code ever written.
//!
//! The library's text holds a table of identical trampolines. Each reads the two words that
//! lie one table's length after it, so a read-only copy of the table, mapped before a table of
//! data, makes more of them.

use super::layout::{TRAMPOLINE_SIZE, TRAMPOLINE_TABLE_SIZE as TABLE_SIZE};
use super::lock::{Locked, Rank};
use super::map::{self, Map};
use std::collections::VecDeque;
use std::ffi::{OsStr, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::{ffi::OsStrExt, fs::FileExt};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

unsafe extern "C" {
    safe static runtime_trampoline_table: [u8; TABLE_SIZE];
    fn runtime_call_block();
    fn runtime_call_block_stret();
}

#[repr(C)]
struct Data {
    block: AtomicUsize,
    handler: AtomicUsize,
}

const _: () = assert!(size_of::<Data>() == TRAMPOLINE_SIZE);

struct Trampolines {
    /// Oldest first, so that a stale pointer is likely to meet `called_after_removal`.
    free: VecDeque<&'static Data>,
    /// Each block is repeated here, where a leak checker looks.
    in_use: Map<usize, (&'static Data, usize)>,
}

static TRAMPOLINES: Locked<Trampolines> =
    Locked::new(Rank::Trampolines, Trampolines { free: VecDeque::new(), in_use: map::new() });

/// Returns a function that calls `block` with its own first argument in second place.
pub fn create(block: usize, returns_in_memory: bool) -> NonNull<c_void> {
    let handler = if returns_in_memory { runtime_call_block_stret } else { runtime_call_block };
    loop {
        let mut trampolines = TRAMPOLINES.lock();
        if let Some(data) = trampolines.free.pop_front() {
            data.block.store(block, Relaxed);
            data.handler.store(handler as usize, Relaxed);
            let code = ptr::from_ref(data).addr() - TABLE_SIZE;
            trampolines.in_use.insert(code, (data, block));
            return NonNull::new(code as *mut c_void).expect("a mapping is not at zero");
        }
        drop(trampolines);
        let table = map_table().unwrap_or_else(|error| fatal!("cannot map block IMPs: {error}"));
        TRAMPOLINES.lock().free.extend(table);
    }
}

/// The block of the trampoline at `code`, if there is one.
pub fn block(code: usize) -> Option<usize> {
    Some(TRAMPOLINES.lock().in_use.get(&code)?.1)
}

/// Frees the trampoline at `code`, and returns its block.
pub fn remove(code: usize) -> Option<usize> {
    extern "C" fn called_after_removal() {
        fatal!("an IMP was called after imp_removeBlock");
    }
    let mut trampolines = TRAMPOLINES.lock();
    let (data, _) = map::remove(&mut trampolines.in_use, &code)?;
    data.handler.store(called_after_removal as *const () as usize, Relaxed);
    trampolines.free.push_back(data);
    Some(data.block.swap(0, Relaxed))
}

fn map_table() -> io::Result<&'static [Data]> {
    let (file, offset) = own_file().map_or_else(memory_file, Ok)?;
    let map = |address, size, protection, flags, file, offset| {
        // SAFETY: the first mapping is new, and the second replaces only its unused half.
        match unsafe { libc::mmap(address, size, protection, flags, file, offset) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            mapped => Ok(mapped),
        }
    };
    let (writable, executable) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::PROT_READ | libc::PROT_EXEC);
    let (fresh, fixed) =
        (libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, libc::MAP_PRIVATE | libc::MAP_FIXED);
    let code = map(ptr::null_mut(), 2 * TABLE_SIZE, writable, fresh, -1, 0)?;
    map(code, TABLE_SIZE, executable, fixed, file.as_raw_fd(), offset as libc::off_t)?;
    // SAFETY: the second half is zeroed, writable and never unmapped.
    Ok(unsafe {
        std::slice::from_raw_parts(code.byte_add(TABLE_SIZE).cast(), TABLE_SIZE / TRAMPOLINE_SIZE)
    })
}

/// The library's file, which may be mapped executable under any policy that let it load.
fn own_file() -> Option<(File, usize)> {
    let table = runtime_trampoline_table.as_ptr().addr();
    let image = super::image::containing(table)?;
    let offset = image.file_offset(table)?;
    let file = File::open(OsStr::from_bytes(image.path.bytes())).ok()?;
    // An upgrade may have replaced the file since it was loaded.
    let mut contents = vec![0; TABLE_SIZE];
    file.read_exact_at(&mut contents, offset as u64).ok()?;
    (contents == runtime_trampoline_table).then_some((file, offset))
}

fn memory_file() -> io::Result<(File, usize)> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"objc-trampolines".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(&runtime_trampoline_table)?;
    Ok((file, 0))
}
