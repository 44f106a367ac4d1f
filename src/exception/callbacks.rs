//! The functions that `objc_addExceptionHandler` ties to a `@try` block.
//!
//! The unwinder does not tell which personality a frame has, so a function is tied to every
//! enclosing block that catches. It runs once, at the first of them that our personalities visit.

use super::state::{self, Callback};
use super::unwind::{Context, Entry};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Zero until a function is added, so that other programs' exceptions pay nothing.
static LAST_TOKEN: AtomicUsize = AtomicUsize::new(0);

/// Returns the function's token, or zero if no enclosing frame catches.
pub fn add(call: Box<dyn FnOnce()>, entry: &Entry) -> usize {
    let (mut try_blocks, mut callee_types) = (Vec::new(), None);
    entry.find_caller(|context| {
        try_blocks.extend(callee_types.take().map(|types| (types, context.callee())));
        callee_types = context.caught_types();
        None::<()>
    });
    if try_blocks.is_empty() {
        return 0;
    }
    let token = LAST_TOKEN.fetch_add(1, Relaxed) + 1;
    state::with(|records| records.callbacks.push(Callback { token, call, try_blocks }));
    token
}

pub fn remove(token: usize) {
    if token != 0 && take(|callback| callback.token == token).is_none() {
        fatal!("the exception handler {token} has run, has been removed, or is another thread's");
    }
}

/// Removes the oldest function that is wanted.
fn take(is_wanted: impl Fn(&Callback) -> bool) -> Option<Callback> {
    state::with(|records| {
        let index = records.callbacks.iter().position(is_wanted)?;
        Some(records.callbacks.remove(index))
    })
}

/// Runs the functions that are tied to the frame, which an exception has reached.
#[inline]
pub(super) fn run_for(context: Context) {
    #[cold]
    fn run(context: Context) -> Option<()> {
        let has_any = state::with(|records| !records.callbacks.is_empty());
        let block = (has_any.then(|| context.caught_types())??, context.frame()?);
        loop {
            (take(|callback| callback.try_blocks.contains(&block))?.call)();
        }
    }
    if LAST_TOKEN.load(Relaxed) != 0 {
        run(context);
    }
}
