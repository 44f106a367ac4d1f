//! A Foundation's autorelease pools. Either it keeps the objects itself, and the runtime's pools
//! become its pools, or it leaves them to the runtime.

use super::gnustep_base::{self, CURRENT_POOL, LEAVES_POOLS_TO_RUNTIME};
use super::pool_reports;
use crate::abi::ClassWords;
use crate::dispatch::{lookup, send};
use crate::memory::foreign;
use crate::model::{Class, Name, Registry, address_of};
use crate::sys::text::Text;
use once_cell::race::OnceRef;
use std::sync::atomic::Ordering::Relaxed;

static CLASS: OnceRef<'static, ClassWords> = OnceRef::new();

const FOR_ANY_FOUNDATION: foreign::Pools = foreign::Pools {
    open: || address_of(send::new(class().into())),
    close: send::release,
    add: |object| {
        send::add_object(class().into(), object);
        Some(object)
    },
    is_open,
};

/// The `-release` and `-drain` of gnustep-base's pools do nothing but send `-dealloc`.
const FOR_GNUSTEP_BASE: foreign::Pools =
    foreign::Pools { close: send::dealloc, ..FOR_ANY_FOUNDATION };

#[inline(always)]
fn class() -> Class {
    Class(CLASS.get().expect("the class is known before its pools are used"))
}

fn is_open() -> bool {
    let selector = Name::new(Text::new(CURRENT_POOL)).selector();
    !lookup::responds(class().metaclass(), selector)
        || send::perform(class().into(), selector, None, None).is_some()
}

pub(super) fn note_class(class: Class) {
    let marker = Name::new(Text::new(LEAVES_POOLS_TO_RUNTIME));
    if Registry::lock().method(class, marker).is_some() {
        foreign::AUTORELEASE_LEADS_BACK.store(true, Relaxed);
    } else if !class.rules().process.uses_built_in_foundation {
        CLASS.get_or_init(|| class.0);
        let is_bases = gnustep_base::loaded().is_some_and(|it| it.image.contains(class.address()));
        foreign::POOLS
            .get_or_init(|| if is_bases { &FOR_GNUSTEP_BASE } else { &FOR_ANY_FOUNDATION });
        pool_reports::watch(class);
    }
}
