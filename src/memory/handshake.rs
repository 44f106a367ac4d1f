//! Handing a returned object to a caller that retains it at once, so that it skips the pool.
//!
//! The callee leaves the object in a thread-local word, with its own return address. The claim
//! must name that object, and must come from the very next call: either check alone would let a
//! caller take a reference that is not its own. An object that nobody claims is autoreleased by
//! the thread's next use of its pools.

use super::count::Count;
use super::foreign;
use super::pool::{self, Pools};
use super::reference::{self, Owned};
use crate::model::{Id, Object};
use crate::sys::call_site::ReturnAddress;
use crate::sys::thread::ThreadState;

unsafe extern "C-unwind" {
    fn objc_retainAutoreleasedReturnValue();
    fn objc_unsafeClaimAutoreleasedReturnValue();
}

#[inline(always)]
fn offer(pools: &Pools, object: Object, caller: ReturnAddress) {
    pools.returned_to.set(caller);
    pools.offer_returned(object);
}

/// The body of `objc_autoreleaseReturnValue`.
#[unsafe(export_name = "runtime_return")]
extern "C-unwind" fn give(object: Id, caller: ReturnAddress) -> Id {
    let is_usual = matches!(Count::at_a_glance(object?), Count::Word(word) if !word.is_dying());
    match Pools::existing() {
        Some(pools) if is_usual && !pools.has_returned() && foreign::POOLS.get().is_none() => {
            offer(pools, object?, caller);
            object
        }
        _ => give_with_care(object?, caller),
    }
}

#[inline(never)]
fn give_with_care(object: Object, caller: ReturnAddress) -> Id {
    let count = Count::of(object);
    let claims = || {
        [objc_retainAutoreleasedReturnValue, objc_unsafeClaimAutoreleasedReturnValue]
            .map(|it| it as usize)
    };
    // An unclaimed object is pooled late. That would show if a Foundation's pool came or went
    // meanwhile, if the class has its own `-autorelease`, or if the object is about to be freed.
    let delay_shows =
        foreign::POOLS.get().is_some() || matches!(count, Count::Methods) || count.is_dying(object);
    if matches!(count, Count::Nowhere) || delay_shows && !caller.passes_result_to(&claims()) {
        return pool::autorelease(Some(object));
    }
    Pools::with(|pools| {
        pools.pool_returned();
        offer(pools, object, caller);
    });
    Some(object)
}

/// The body of `objc_retainAutoreleaseReturnValue`.
#[unsafe(export_name = "runtime_retain_and_return")]
extern "C-unwind" fn retain_and_give(object: Id, caller: ReturnAddress) -> Id {
    give(reference::retain(object), caller)
}

/// Takes the returned object's reference if it is this caller's.
#[inline(always)]
fn take(pools: &Pools, object: Object, caller: ReturnAddress) -> bool {
    caller.directly_follows(pools.returned_to.get()) && pools.take_returned(object)
}

/// The body of `objc_retainAutoreleasedReturnValue`.
#[unsafe(export_name = "runtime_claim")]
extern "C-unwind" fn claim(object: Id, caller: ReturnAddress) -> Id {
    #[inline(never)]
    fn with_every_step(object: Object, caller: ReturnAddress) -> Id {
        if take(Pools::current(), object, caller) {
            return Some(object);
        }
        Pools::current().pool_returned();
        Owned::retaining(object).map(Owned::into_raw)
    }
    let claimed = object?;
    match Pools::existing() {
        Some(pools) if !pools.has_returned() => reference::retain(object),
        Some(pools) if take(pools, claimed, caller) => object,
        _ => with_every_step(claimed, caller),
    }
}

/// The body of `objc_unsafeClaimAutoreleasedReturnValue`.
#[unsafe(export_name = "runtime_claim_unretained")]
extern "C-unwind" fn claim_unretained(object: Id, caller: ReturnAddress) -> Id {
    match Pools::current() {
        pools if take(pools, object?, caller) => drop(Owned::adopting(object?)),
        pools => pools.pool_returned(),
    }
    object
}
