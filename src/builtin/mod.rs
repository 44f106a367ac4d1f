//! The classes that the runtime itself defines, and the runtime's start.

#[macro_use]
mod blueprint;

mod block;
mod call;
mod classes;
mod exception;
mod gnu;
mod invocation;
mod object;
mod protocol;
mod proxy;
mod root;
mod signature;
mod state;
mod string;

use crate::sys::lock::in_forked_child;
use crate::{dispatch, foundation, loader, memory, model, report, sys};
use std::sync::atomic::{AtomicU8, Ordering::*};

const STARTING: u8 = 1;
const STARTED: u8 = 2;
static STAGE: AtomicU8 = AtomicU8::new(0);

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        ensure_started();
    }
    construct
};

/// For entries that can be reached with no class in hand, and so before the constructor.
#[inline]
pub fn ensure_started() {
    if STAGE.load(Acquire) != STARTED {
        start();
    }
}

#[cold]
fn start() {
    if STAGE.compare_exchange(0, STARTING, Relaxed, Relaxed).is_ok() {
        sys::start();
        in_forked_child(dispatch::initialize::repair_after_fork);
        in_forked_child(memory::repair_after_fork);
        in_forked_child(loader::repair_after_fork);
        model::cache::choose_secret(sys::random());
        memory::start();
        report::start();
        foundation::start();
        classes::define();
        loader::register_apple_images(true);
        STAGE.store(STARTED, Release);
    }
    sys::futex::wait_until(|| STAGE.load(Acquire) == STARTED);
}
