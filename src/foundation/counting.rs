//! Lets the runtime count the objects of a Foundation that allocates them itself.
//!
//! The runtime must make an object's last release if its weak references are to be exact. So it
//! finds by experiment where the Foundation keeps the count, and puts its own `-retain`, `-release`
//! and `-autorelease` in the root classes. The count stays where it was, and means what it did.
//! If the experiment fails, the Foundation's objects are treated like any that count for themselves.

use super::gnustep_base::{self, ALLOCATE_OBJECT, Base, DELETE_WEAK_REFERENCES, ROOT_CLASSES};
use crate::abi::{CountPlace, Imp};
use crate::dispatch::send;
use crate::memory::count::{self, Count};
use crate::memory::foundation_count::{ALL_MARKS, FoundationCount};
use crate::memory::{foreign, pool, reference, weak};
use crate::model::built_in::BuiltIn;
use crate::model::{COUNTING_MESSAGES, Class, Id, Known, Object, Registry, dialect, flag};
use crate::report::objects;
use once_cell::race::{OnceBool, OnceBox};
use std::cell::Cell;

struct Root {
    class: Class,
    /// The Foundation's own methods for `COUNTING_MESSAGES`, and its `-retainCount`.
    own: [Imp; 4],
    /// Set once the experiment has been made, to its result.
    passed: OnceBool,
}

static ROOTS: [OnceBox<Root>; ROOT_CLASSES.len()] = [const { OnceBox::new() }; _];

static FOR_MEMORY: foreign::Roots = foreign::Roots {
    includes: |class| roots().any(|root| root.class == class),
    hand_over_counting: take_over,
};

fn roots() -> impl Iterator<Item = &'static Root> {
    ROOTS.iter().filter_map(OnceBox::get)
}

fn methods_of(class: Class) -> Option<[Imp; 4]> {
    let mut registry = Registry::lock();
    let mut find = |known: Known| registry.own_method(class, known.name())?.imp();
    let [retain, release, autorelease] = COUNTING_MESSAGES.map(&mut find);
    Some([retain?, release?, autorelease?, find(Known::RetainCount)?])
}

pub(super) fn note_root(class: Class, index: usize) {
    let Some(base) = gnustep_base::loaded().filter(|base| base.image.contains(class.address()))
    else {
        return;
    };
    let counts_itself = class.rules().class.count_place == CountPlace::OwnMethods;
    let Some(own) = methods_of(class).filter(|_| counts_itself) else { return };
    ROOTS[index].get_or_init(|| Box::new(Root { class, own, passed: OnceBool::new() }));
    let delete = base.function(DELETE_WEAK_REFERENCES).and_then(Imp::from_address);
    // SAFETY: the function takes an object, and its result may be ignored.
    foreign::CLEAR_OWN_WEAK_REFERENCES.replace(delete.map(|delete| unsafe { delete.cast() }));
    foreign::ROOTS.get_or_init(|| &FOR_MEMORY);
    if dialect::has_arc_code() {
        take_over();
    }
}

/// Takes over each root class that passes the experiment. Threads may race to do so.
pub(super) fn take_over() {
    let Some(base) = gnustep_base::loaded() else { return };
    for root in roots().filter(|root| !root.class.has(flag::FOUNDATION_COUNT)) {
        if root.passed.get_or_init(|| find_count(base, root).is_some()) {
            let ours = [retain as *const (), release as *const (), autorelease as *const ()];
            let [retain, release, autorelease, _] = root.own;
            // This does nothing if the program has replaced one of the Foundation's methods.
            Registry::lock().count_for(
                root.class,
                [retain, release, autorelease],
                ours.map(Imp::of),
            );
        }
    }
    ROOTS[0].get().map(|root| super::blocks::adopt(root.class));
}

/// A zone that hands out its own bytes, which lets the experiment see the whole allocation.
#[repr(C)]
struct Zone {
    allocate: extern "C" fn(&Zone, usize) -> Option<&Bytes>,
    bytes: Bytes,
}

#[repr(C, align(16))]
struct Bytes([Cell<u8>; 128]);

/// Makes an object in a zone of our own, and watches its header as the root's methods count it.
/// If all is as expected, tells `memory` where the count is.
fn find_count(base: &Base, root: &Root) -> Option<()> {
    extern "C" fn allocate(zone: &Zone, size: usize) -> Option<&Bytes> {
        (size <= size_of::<Bytes>()).then_some(&zone.bytes)
    }
    let zone = Zone { allocate, bytes: Bytes([const { Cell::new(0xaa) }; _]) };
    let allocate = Imp::from_address(base.function(ALLOCATE_OBJECT)?)?;
    // One of the runtime's classes is used, so that no `+initialize` of the Foundation's runs early.
    // SAFETY: that is the function's type.
    let object = unsafe { allocate.cast::<extern "C-unwind" fn(Class, usize, &Zone) -> Id>() }(
        BuiltIn::GnuObject.class(),
        0,
        &zone,
    )?;
    objects::are_watched().then(|| objects::note_free(object));
    let header_size = object.address().checked_sub(zone.bytes.0.as_ptr().addr())?;
    let header = zone.bytes.0.get(..header_size)?;
    let nonzero = || header.iter().enumerate().filter(|(_, byte)| byte.get() != 0);
    let [retain, release, _, retain_count] = root.own;
    let count_is = |expected| send::call(retain_count, object, Known::RetainCount) == expected;
    (nonzero().count() == 0 && count_is(1)).then_some(())?;

    send::call(retain, object, Known::Retain);
    let [(count, _)] = nonzero().collect::<Vec<_>>()[..] else { return None };
    let is_int = count.is_multiple_of(size_of::<i32>()) && count + size_of::<i32>() <= header_size;
    (is_int && header[count].get() == 1).then_some(())?;

    // The padding comes before the count, unless the count is first.
    let marks = if count == 0 { header_size - 1 } else { 0 };
    header[marks].set(ALL_MARKS);
    header[count + 2].set(1);
    count_is(0x1_0002).then_some(())?;
    send::call(release, object, Known::Release);
    (count_is(0x1_0001) && header[marks].get() == ALL_MARKS).then_some(())?;
    let offset = |index: usize| index as isize - header_size as isize;
    foreign::set_header_layout(offset(count), offset(marks)).then_some(())
}

/// Whether the runtime's atomic operations count the object. A subclass that overrides these
/// methods may also call the Foundation's counting functions, which on some CPUs use a lock
/// instead, so it keeps the Foundation's methods too.
#[inline]
fn is_counted_by_runtime(object: Object) -> bool {
    match Count::beneath_methods(object) {
        Count::Foundation(count) => reference::is_plain(object) || count.is_weakly_referenced(),
        _ => false,
    }
}

/// Calls the Foundation's own method for one of `COUNTING_MESSAGES`.
#[inline(never)]
fn call_own(object: Object, message: usize) {
    let own_root = roots().find(|root| root.class == object.class().root());
    let root = own_root.or_else(|| roots().next()).expect("a root has been taken over");
    send::call(root.own[message], object, COUNTING_MESSAGES[message]);
}

extern "C-unwind" fn retain(object: Object) -> Object {
    if !count::in_foundation(object).is_some_and(FoundationCount::try_add) {
        match is_counted_by_runtime(object) {
            true => _ = reference::root_retain(object, false),
            false => call_own(object, 0),
        }
    }
    object
}

extern "C-unwind" fn release(object: Object) {
    #[inline(never)]
    fn by_other_means(object: Object) {
        match Count::beneath_methods(object) {
            _ if is_counted_by_runtime(object) => reference::root_release(object),
            Count::Foundation(count) if count.count() == 1 => {
                weak::while_deallocating(object, || call_own(object, 1));
            }
            _ => call_own(object, 1),
        }
    }
    match count::in_foundation(object) {
        Some(count) => reference::release_counted(object, Count::Foundation(count)),
        None => by_other_means(object),
    }
}

extern "C-unwind" fn autorelease(object: Object) -> Object {
    pool::root_autorelease(object);
    object
}
