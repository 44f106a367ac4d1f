//! Handing a returned object to a caller that retains it at once, so that it skips the pool.
//!
//! The callee leaves the object in a thread-local word, with its own return address. The claim
//! must name that object, and must come from the very next call: either check alone would let a
//! caller take a reference that is not its own. An object that nobody claims is autoreleased by
//! the thread's next use of its pools.

use super::count::{self, Count};
use super::foreign;
use super::pool::{self, Pools};
use super::reference::{self, Owned};
use super::returned::Returned;
use crate::model::{Id, Object};
use crate::sys::call_site::ReturnAddress;
use crate::sys::thread::ThreadState;

unsafe extern "C-unwind" {
    fn objc_retainAutoreleasedReturnValue();
    fn objc_unsafeClaimAutoreleasedReturnValue();
}

#[inline(always)]
fn will_claim(caller: ReturnAddress) -> bool {
    caller.passes_result_to([
        objc_retainAutoreleasedReturnValue as *const () as usize,
        objc_unsafeClaimAutoreleasedReturnValue as *const () as usize,
    ])
}

/// The body of `objc_autoreleaseReturnValue`.
///
/// An unclaimed object is pooled late. That would show if a Foundation's pool came or went
/// meanwhile, if the class has its own `-autorelease`, or if the object is about to be freed. In
/// those cases the object is left only if the caller's code shows that it will be claimed.
#[unsafe(export_name = "runtime_return")]
extern "C-unwind" fn give(object: Id, caller: ReturnAddress) -> Id {
    let is_left = count::plain_isa(object?).is_some_and(|isa| !isa.is_dying())
        && foreign::POOLS.get().is_none()
        && Returned::without_a_call().offer(object?, caller);
    if is_left { object } else { give_by_class(object?, caller) }
}

/// The second attempt of `give`. The assembly comes straight here if it has made the first.
#[unsafe(export_name = "runtime_return_by_class")]
#[inline(never)]
extern "C-unwind" fn give_by_class(object: Object, caller: ReturnAddress) -> Id {
    #[inline(never)]
    fn with_every_step(object: Object, caller: ReturnAddress) -> Id {
        let count = Count::of(object);
        let delay_shows = foreign::POOLS.get().is_some()
            || matches!(count, Count::Methods)
            || count.is_dying(object);
        if matches!(count, Count::Nowhere) || delay_shows && !will_claim(caller) {
            return pool::autorelease(Some(object));
        }
        let is_left = Pools::bring_to_rest().returned.offer(object, caller);
        if is_left { Some(object) } else { pool::autorelease(Some(object)) }
    }
    let may_wait = match count::read_isa(object) {
        None => false,
        Some(_) if foreign::POOLS.get().is_some() => will_claim(caller),
        Some(isa) => match Count::given_isa(object, isa.1) {
            Count::Word(word) => !word.read().is_dying(),
            _ => false,
        },
    };
    let is_left = may_wait && Returned::without_a_call().offer(object, caller);
    if is_left { Some(object) } else { with_every_step(object, caller) }
}

/// The body of `objc_retainAutoreleaseReturnValue`.
#[unsafe(export_name = "runtime_retain_and_return")]
extern "C-unwind" fn retain_and_give(object: Id, caller: ReturnAddress) -> Id {
    give(reference::retain(object), caller)
}

/// The assembly's way to a retain, which no other library can interpose.
#[unsafe(export_name = "runtime_retain")]
extern "C-unwind" fn retain(object: Id) -> Id {
    reference::retain(object)
}

/// The body of `objc_retainAutoreleasedReturnValue`.
#[unsafe(export_name = "runtime_claim")]
extern "C-unwind" fn claim(object: Id, caller: ReturnAddress) -> Id {
    #[inline(never)]
    fn with_every_step(object: Object, caller: ReturnAddress) -> Id {
        let pools = Pools::current();
        if pools.returned.claim(object, caller) {
            return Some(object);
        }
        pools.pool_returned();
        Owned::retaining(object).map(Owned::into_raw)
    }
    match Returned::without_a_call() {
        returned if returned.claim(object?, caller) => object,
        returned if returned.is_empty() => reference::retain(object),
        _ => with_every_step(object?, caller),
    }
}

/// The body of `objc_unsafeClaimAutoreleasedReturnValue`.
#[unsafe(export_name = "runtime_claim_unretained")]
extern "C-unwind" fn claim_unretained(object: Id, caller: ReturnAddress) -> Id {
    match Pools::current() {
        pools if pools.returned.claim(object?, caller) => drop(Owned::adopting(object?)),
        pools => pools.pool_returned(),
    }
    object
}
