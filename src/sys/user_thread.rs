//! The threads that GCC's runtime offers to programs. They may end by `pthread_exit`, which
//! std's threads do not allow.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

type Task = Box<dyn FnOnce() + Send>;

unsafe extern "C-unwind" {
    fn pthread_exit(result: *mut c_void) -> !;
    fn pthread_create(
        thread: &mut libc::pthread_t,
        attributes: *const libc::pthread_attr_t,
        start: unsafe extern "C-unwind" fn(*mut c_void) -> usize,
        task: *mut c_void,
    ) -> c_int;
}

/// Returns the new thread's handle.
pub fn detach(task: Task) -> Option<usize> {
    unsafe extern "C-unwind" fn start(task: *mut c_void) -> usize {
        // SAFETY: this thread was given the box below.
        (unsafe { Box::from_raw(task.cast::<Task>()) })();
        0
    }
    let (task, mut thread) = (Box::into_raw(Box::new(task)), 0);
    // SAFETY: the thread takes over the box; if there is no thread, it is still ours.
    unsafe {
        if pthread_create(&mut thread, std::ptr::null(), start, task.cast()) != 0 {
            drop(Box::from_raw(task));
            return None;
        }
        libc::pthread_detach(thread);
    }
    Some(thread as usize)
}

/// Ends this thread. `pthread_join` gives `result`.
pub fn exit(result: *mut c_void) -> ! {
    // SAFETY: the runtime's frames can all be unwound.
    unsafe { pthread_exit(result) }
}

fn schedule() -> Option<(c_int, libc::sched_param)> {
    let (mut policy, mut parameters) = (0, MaybeUninit::uninit());
    // SAFETY: the parameters are read only if the call has filled them in.
    unsafe {
        let status =
            libc::pthread_getschedparam(libc::pthread_self(), &mut policy, parameters.as_mut_ptr());
        (status == 0).then(|| (policy, parameters.assume_init()))
    }
}

pub fn priority() -> Option<c_int> {
    Some(schedule()?.1.sched_priority)
}

pub fn set_priority(priority: c_int) -> Option<()> {
    let (policy, mut parameters) = schedule()?;
    // SAFETY: the calls only read their arguments.
    unsafe {
        parameters.sched_priority = priority
            .max(libc::sched_get_priority_min(policy))
            .min(libc::sched_get_priority_max(policy));
        (libc::pthread_setschedparam(libc::pthread_self(), policy, &parameters) == 0).then_some(())
    }
}
