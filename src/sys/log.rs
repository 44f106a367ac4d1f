//! The runtime's `objc[pid]: ...` lines and backtraces. Each line is one write to standard error
//! and takes no lock, so any code may log.

use std::fmt::Arguments;
use std::io::Write;

/// Writes one line to stderr.
macro_rules! log {
    ($($argument:tt)*) => { $crate::sys::log::line(format_args!($($argument)*)) };
}

/// Writes one line to stderr and aborts.
macro_rules! fatal {
    ($($argument:tt)*) => { $crate::sys::log::abort(format_args!($($argument)*)) };
}

/// Writes one line if the named switch is on, and aborts if it is set to `fatal`.
macro_rules! log_if {
    ($switch:ident, $($argument:tt)*) => {
        if $crate::sys::options::Switch::$switch.is_on() {
            log!($($argument)*);
            $crate::sys::options::Switch::$switch.abort_if_fatal();
        }
    };
}

#[cold]
pub fn line(message: Arguments) {
    write_stderr(format!("objc[{}]: {message}\n", std::process::id()).as_bytes());
}

#[cold]
pub fn abort(message: Arguments) -> ! {
    line(message);
    std::process::abort()
}

/// Like `abort`, without allocating.
#[cold]
pub fn out_of_memory(size: usize) -> ! {
    let mut line = std::io::Cursor::new([0; 96]);
    // The buffer has room for the longest numbers.
    _ = writeln!(line, "objc[{}]: out of memory allocating {size} bytes", std::process::id());
    write_stderr(&line.get_ref()[..line.position() as usize]);
    std::process::abort()
}

/// Bypasses std's stderr, whose lock a forked child could find locked for ever.
pub fn write_stderr(bytes: &[u8]) {
    use std::os::fd::FromRawFd;
    // SAFETY: the descriptor is only borrowed; `ManuallyDrop` keeps it open.
    let mut stderr = std::mem::ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(2) });
    // A failure to write to standard error has nowhere to be reported.
    _ = stderr.write_all(bytes);
}

/// Writes the calling thread's stack to stderr.
pub fn backtrace() {
    let mut frames = [std::ptr::null_mut(); 128];
    // SAFETY: the buffer is as long as stated, and only the filled part is read back.
    unsafe {
        let count = libc::backtrace(frames.as_mut_ptr(), frames.len() as i32);
        libc::backtrace_symbols_fd(frames.as_ptr(), count, 2);
    }
}

/// Rust's default panic hook can print a backtrace with file names, for which std links a DWARF
/// reader of over 200 KB. The runtime replaces that hook, but the optimiser cannot know that it
/// never runs. Printing a backtrace begins by asking for the working folder, which the runtime
/// never does, so a `getcwd` that does not return leaves the reader dead and has it removed.
/// The symbol is hidden, so no other code in the process gets this definition.
#[cfg(not(test))]
#[unsafe(no_mangle)]
extern "C" fn getcwd(_buffer: *mut std::ffi::c_char, _size: usize) -> *mut std::ffi::c_char {
    fatal!("internal error: getcwd is not available to the runtime")
}

#[cfg(not(test))]
std::arch::global_asm!(".hidden getcwd");
