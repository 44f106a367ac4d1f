//! What the runtime needs from the CPU, the kernel and libc. Knows nothing of Objective-C.

#[macro_use]
pub mod log;

/// Gives a static of this module a name that the assembly can use. With `export_name`, Rust code
/// would reach it through the global offset table.
macro_rules! name_for_assembly {
    ($name:literal, $static:path) => {
        std::arch::global_asm!(
            concat!(".globl ", $name, "\n.hidden ", $name, "\n.set ", $name, ", {}"),
            sym $static
        );
    };
}

pub mod arena;
pub mod atomic;
pub mod bindings;
pub mod call_site;
pub mod caller;
pub mod cpu;
pub mod frame;
pub mod futex;
pub mod heap;
pub mod hook;
pub mod image;
pub mod interner;
pub mod layout;
pub mod lock;
pub mod map;
pub mod memcheck;
mod mutex;
pub mod name_table;
pub mod options;
pub mod pages;
pub mod sanitizer;
pub mod stable;
pub mod symbols;
pub mod text;
pub mod thread;
pub mod trampoline;
pub mod untagged;
pub mod user_lock;
pub mod user_thread;
pub mod word;

/// Prepares the process-wide state. Must run once, before any class exists.
pub fn start() {
    // A panic must not unwind into a caller that would take it for an exception.
    std::panic::set_hook(Box::new(|panic| {
        fatal!("internal error: {}", panic.to_string().replace(char::is_control, " "))
    }));
    mutex::start();
    options::read();
    cpu::detect_features();
    memcheck::detect();
    lock::guard_forks();
    if image::containing(start as *const () as usize).is_some_and(|it| it.came_with_program()) {
        thread::use_fixed_slots();
    }
}

/// Eight random bytes, for secrets.
pub fn random() -> usize {
    let mut bytes = [0; size_of::<usize>()];
    // SAFETY: the buffer is as long as stated.
    unsafe { libc::getrandom(bytes.as_mut_ptr().cast(), bytes.len(), libc::GRND_NONBLOCK) };
    // The address keeps some entropy where a sandbox refuses the call.
    usize::from_ne_bytes(bytes) ^ map::scatter(bytes.as_ptr().addr())
}

/// Runs `action` when the process exits.
pub fn at_exit(action: extern "C" fn()) {
    // SAFETY: the library is never unloaded, so the function stays callable.
    unsafe { libc::atexit(action) };
}

/// For waits, which would otherwise change `errno` under a send.
fn keeping_errno<R>(action: impl FnOnce() -> R) -> R {
    // SAFETY: libc keeps the variable for as long as this thread runs.
    let errno = unsafe { &*libc::__errno_location().cast::<std::cell::Cell<i32>>() };
    let before = errno.get();
    let result = action();
    errno.set(before);
    result
}

/// For lists of which there are many, mostly short: the first few entries get no spare room.
pub fn push_sparingly<T>(list: &mut Vec<T>, entry: T) {
    if list.len() < 4 {
        list.reserve_exact(1);
    }
    list.push(entry);
}

/// Hides that a function returns its own argument. The optimizer would otherwise have each caller
/// keep that across the call, which costs a stack frame on the paths that make no call.
#[inline(always)]
pub fn for_tail_call<T>(result: T) -> T {
    std::hint::black_box(result)
}

/// Runs its function when dropped, which includes being passed by an exception.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.0)()
    }
}
