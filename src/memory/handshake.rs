//! Handing a returned object to a caller that retains it at once, past the pool.
//!
//! The callee parks the object with its return address. The claim must name that object and come
//! from the very next call: either check alone would let a caller take what is not its own.

use super::pool::{self, Pools};
use super::reference;
use crate::model::Id;
use crate::sys::call_site::ReturnAddress;
use crate::sys::thread::ThreadState;

unsafe extern "C-unwind" {
    fn objc_retainAutoreleasedReturnValue();
    fn objc_unsafeClaimAutoreleasedReturnValue();
}

#[unsafe(export_name = "runtime_park")]
extern "C-unwind" fn park(object: Id, caller: ReturnAddress) -> Id {
    if reference::is_immortal(object?) {
        return object;
    }
    let claims = || {
        [objc_retainAutoreleasedReturnValue, objc_unsafeClaimAutoreleasedReturnValue]
            .map(|it| it as usize)
    };
    // Left unclaimed, a parked object is pooled late. That would show if a Foundation's pool
    // came or went meanwhile, or if the class has an `-autorelease` of its own.
    let delay_shows = pool::foreign_class().is_some() || !reference::is_plain(object?);
    if delay_shows && !caller.passes_result_to(&claims()) {
        return pool::autorelease(object);
    }
    Pools::with(|pools| {
        pools.unpark();
        pools.parked.set(object);
        pools.parked_at.set(caller);
    });
    object
}

#[unsafe(export_name = "runtime_retain_and_park")]
extern "C-unwind" fn retain_and_park(object: Id, caller: ReturnAddress) -> Id {
    park(reference::retain(object), caller)
}

#[inline]
fn take_parked(object: Id, caller: ReturnAddress) -> bool {
    Pools::with(|pools| {
        let is_handed_over =
            pools.parked.get() == object && caller.directly_follows(pools.parked_at.get());
        if is_handed_over {
            pools.parked.set(None)
        } else {
            pools.unpark()
        }
        is_handed_over
    })
}

#[unsafe(export_name = "runtime_claim")]
extern "C-unwind" fn claim(object: Id, caller: ReturnAddress) -> Id {
    if take_parked(object, caller) { object } else { reference::retain(object) }
}

#[unsafe(export_name = "runtime_claim_unretained")]
extern "C-unwind" fn claim_unretained(object: Id, caller: ReturnAddress) -> Id {
    if take_parked(object, caller) {
        reference::release(object);
    }
    object
}
