//! The object that a function has returned with a reference, which its caller may yet claim.
//!
//! Each thread has two words for it: the object, and the address that it was returned to. The
//! first is zero while the thread has no pools, whose end would release an unclaimed object.

use crate::model::{Id, Object};
use crate::sys::atomic::{Ordering::Relaxed, ReplaceIf};
use crate::sys::call_site::ReturnAddress;
use crate::sys::layout::NOTHING_RETURNED as NOTHING;
use crate::sys::thread;

#[derive(Clone, Copy)]
pub(super) struct Returned(&'static thread::Words);

impl Returned {
    /// This thread's words, or else words that seem neither empty nor to hold any object. The
    /// caller must not `take` or `close` them.
    #[inline(always)]
    pub fn without_a_call() -> Self {
        // SAFETY: `offer` and `claim` write only after finding `NOTHING` or an object in the first word.
        Self(unsafe { thread::words_or_control_block() })
    }

    /// Called as the thread's pools are made.
    pub fn open() -> Self {
        thread::words()[0].store(NOTHING, Relaxed);
        Self(thread::words())
    }

    /// Called as the thread's pools end.
    pub fn close(self) {
        self.0[0].store(0, Relaxed);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0].load(Relaxed) == NOTHING
    }

    /// Fails unless the words are empty. `object` is no tagged pointer.
    #[inline(always)]
    pub fn offer(self, object: Object, caller: ReturnAddress) -> bool {
        let is_empty = self.is_empty();
        if is_empty {
            self.0[1].store(caller.address(), Relaxed);
            self.0[0].store(object.address(), Relaxed);
        }
        is_empty
    }

    /// Takes the waiting reference if it is to `object`, and was returned just before `caller`.
    #[inline(always)]
    pub fn claim(self, object: Object, caller: ReturnAddress) -> bool {
        self.0[0].load(Relaxed) == object.address()
            && caller.directly_follows(self.0[1].load(Relaxed))
            && self.take_if(object)
    }

    /// Takes the waiting reference, whatever it is to.
    pub fn take(self) -> Id {
        let word = Some(self.0[0].load(Relaxed)).filter(|&word| word != NOTHING)?;
        // SAFETY: any other value is zero or a waiting object.
        unsafe { Object::at(word) }.filter(|&object| self.take_if(object))
    }

    /// This is one step, as a signal handler's pool would take the reference too.
    #[inline(always)]
    fn take_if(self, object: Object) -> bool {
        self.0[0].replace_locally_if(object.address(), NOTHING)
    }
}
