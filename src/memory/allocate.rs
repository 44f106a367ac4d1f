//! Making objects and unmaking them.

use super::marks::{self, HAS_ASSOCIATIONS, HAS_SIDE_COUNT, WEAKLY_REFERENCED};
use super::{accessor, association, reference, weak};
use crate::abi::Ownership;
use crate::dispatch::{initialize, send};
use crate::model::{Class, Id, Known, Object, PACKED, World, dialect, flag};
use crate::report::objects;
use crate::sys::{Finally, heap};
use std::sync::atomic::Ordering::Relaxed;

const MIN_SIZE: usize = 16;
/// A header is the count word, and before that the distance back to the allocation's start.
const HEADER_SIZE: usize = 16;
const HEADER_DISTANCE: isize = -16;

/// What gnustep-base stores in an isa just before it frees the object.
const DEAD_CLASS: usize = 0xdead_face;

/// Memory for an object, uninitialized but for any header.
#[inline(always)]
pub(super) fn memory(size: usize, alignment: usize, has_header: bool) -> Id {
    let distance = if has_header { alignment.max(HEADER_SIZE) } else { 0 };
    let start = heap::try_allocate(size.checked_add(distance)?, alignment)?;
    // SAFETY: the object and its header lie within the new allocation.
    unsafe {
        let object = Object::at(start.as_ptr().expose_provenance() + distance)?;
        if has_header {
            object.word(HEADER_DISTANCE).store(distance, Relaxed);
            object.word(marks::HEADER_WORD).store(0, Relaxed);
        }
        Some(object)
    }
}

/// # Safety
/// `memory` made the object, with the same `has_header`, and it is not used again.
#[inline]
pub(super) unsafe fn free(object: Object, has_header: bool) {
    // SAFETY: the caller's promise.
    unsafe {
        let distance = if has_header { object.word(HEADER_DISTANCE).load(Relaxed) } else { 0 };
        heap::free((object.address() - distance) as *mut _);
    }
}

#[inline(always)]
fn isa_for(class: Class, flags: usize) -> usize {
    let packs = flags & (flag::PACKS | flag::IMMORTAL) == flag::PACKS && dialect::may_pack_isa();
    class.address() | if packs { PACKED } else { 0 }
}

/// `shape` is the class's.
#[inline(always)]
fn zeroed(class: Class, (flags, size, alignment): (usize, usize, usize), extra: usize) -> Id {
    let size = size.checked_add(extra)?.max(MIN_SIZE);
    let object = memory(size, alignment, flags & flag::HEADER != 0)?;
    let bytes = object.address() as *mut u8;
    // SAFETY: the memory is new and `size` long. Two overlapping stores clear a small object.
    unsafe {
        if size <= 2 * MIN_SIZE {
            [0, size - MIN_SIZE].into_iter().for_each(|at| bytes.add(at).write_bytes(0, MIN_SIZE));
        } else {
            bytes.add(8).write_bytes(0, size - 8);
        }
        object.word(0).store(isa_for(class, flags), Relaxed);
    }
    Some(object)
}

/// A packed object stays so, even if it is given a class whose own instances have headers.
#[inline(always)]
fn has_header(object: Object, flags: usize) -> bool {
    flags & flag::HEADER != 0 && marks::packed_word(object).is_none()
}

fn note_birth(object: Object) {
    if objects::are_watched() {
        objects::note_birth(object, object.class());
    }
}

/// Nil if there is no memory, or if a constructor fails.
pub fn create(class: Class, extra: usize) -> Id {
    #[inline(never)]
    fn with_every_step(class: Class, extra: usize) -> Id {
        let object = zeroed(class, class.shape(), extra)?;
        note_birth(object);
        // SAFETY: nothing has the object but this function.
        let unless_constructed = Finally(|| unsafe { give_back(object) });
        construct(object, class).then(|| std::mem::forget(unless_constructed)).and(Some(object))
    }
    match class.shape() {
        (flags, size, ..=heap::MALLOC_ALIGNMENT)
            if flags & flag::CONSTRUCTS == 0 && !objects::are_watched() =>
        {
            zeroed(class, (flags, size, heap::MALLOC_ALIGNMENT), extra)
        }
        _ => with_every_step(class, extra),
    }
}

/// Runs `.cxx_construct` from the root down. If one fails, what was built is destroyed.
fn construct(object: Object, class: Class) -> bool {
    let superclass = class.superclass();
    if superclass.is_some_and(|above| above.has(flag::CONSTRUCTS) && !construct(object, above)) {
        return false;
    }
    let Some(constructor) = class.own_constructor() else { return true };
    let unless_constructed =
        Finally(|| superclass.into_iter().for_each(|above| run_destructors(object, above)));
    // The GNU compilers' constructors need not return anything.
    let is_built = send::call(constructor, object, Known::CxxConstruct) != 0
        || !class.own_rules().class.constructors_report_failure;
    is_built.then(|| std::mem::forget(unless_constructed)).is_some()
}

fn run_destructors(object: Object, class: Class) {
    for class in class.ancestry().take_while(|class| class.has(flag::DESTRUCTS)) {
        class.own_destructor().map(|destructor| send::call(destructor, object, Known::CxxDestruct));
    }
}

/// Makes an object of the caller's zeroed memory. Fails for a class that needs a header.
pub fn construct_in(object: Object, class: Class) -> Id {
    object
        .isa()
        .filter(|_| !class.realized().has(flag::HEADER))?
        .store(isa_for(class, class.all_flags()), Relaxed);
    construct(object, class).then_some(object)
}

/// Takes the object out of the side tables that `marks` names.
#[cold]
pub(super) fn leave_tables(object: Object, marks: fn(Object) -> usize) {
    if marks(object) & HAS_ASSOCIATIONS != 0 {
        association::forget(object);
    }
    // Read again, since the values' `-dealloc`s may have used the object.
    let marks = marks(object);
    if marks & WEAKLY_REFERENCED != 0 {
        weak::clear(object);
    }
    if marks & HAS_SIDE_COUNT != 0 {
        reference::forget_side_count(object);
    }
}

#[inline]
pub fn destruct(object: Object) {
    let class = object.class().realized();
    if class.has(flag::DESTRUCTS) {
        run_destructors(object, class);
    }
    if marks::of(object) != 0 {
        leave_tables(object, marks::of);
    }
}

/// # Safety
/// `zeroed` made the object, and it is not used again.
#[inline]
unsafe fn give_back(object: Object) {
    let has_header = has_header(object, object.class().flags());
    if !(objects::are_watched() && objects::note_death(object)) {
        // SAFETY: the caller's promise. A root class never gains or loses the header.
        unsafe { free(object, has_header) };
    }
}

/// # Safety
/// The runtime allocated the object, and it is not used again.
#[inline]
pub unsafe fn dispose(object: Object) {
    #[inline(never)]
    unsafe fn with_every_step(object: Object) {
        if object.class().has(flag::ZOMBIE) {
            objects::stop_at_zombie(object, Known::Dealloc.name());
        }
        destruct(object);
        // SAFETY: the caller's promise.
        unsafe { give_back(object) };
    }
    if object.is_tagged() {
        return;
    }
    let flags = object.class().all_flags();
    let is_bare = flags & flag::DESTRUCTS == 0
        && marks::with_flags(object, flags) == 0
        && !objects::are_watched();
    // SAFETY: the caller's promise.
    unsafe {
        if is_bare { free(object, has_header(object, flags)) } else { with_every_step(object) }
    }
}

/// # Safety
/// Nothing uses the class or an instance of it afterwards.
pub unsafe fn dispose_class(class: Class) {
    if !World::lock().check_disposal(class) {
        return;
    }
    for half in [class, class.metaclass()] {
        leave_tables(half.into(), marks::of);
    }
    initialize::forget(class);
    // SAFETY: the caller's promise.
    unsafe { World::lock().dispose_pair(class) };
}

/// A Foundation that allocates objects itself passes each through here at birth and at death.
/// Returns the old class word.
///
/// # Safety
/// `word` is a class, null, or that Foundation's notice of death.
#[inline]
pub unsafe fn set_class(object: Object, word: usize) -> usize {
    #[cold]
    fn die(object: Object) -> usize {
        leave_tables(object, |object| marks::shared(object.address()));
        if objects::are_watched() {
            objects::note_free(object);
        }
        object.replace_plain_isa(DEAD_CLASS)
    }
    if word == DEAD_CLASS {
        let is_known = marks::shared(object.address()) != 0 || objects::are_watched();
        return if is_known { die(object) } else { object.replace_plain_isa(word) };
    }
    // SAFETY: the caller's promise.
    let class = unsafe { Class::from_word(word) };
    if objects::are_watched() {
        set_class_watched(object, class)
    } else {
        object.replace_class(class)
    }
}

#[cold]
fn set_class_watched(object: Object, class: Option<Class>) -> usize {
    match (object.try_class(), class) {
        (None, Some(class)) if !object.is_tagged() => objects::note_birth(object, class),
        (Some(old), Some(class)) if class.name().is(c"NSZombie") => {
            leave_tables(object, marks::of);
            if objects::note_death(object) {
                return old.address();
            }
        }
        _ => {}
    }
    object.replace_class(class)
}

/// Copies the bytes, and takes the references that ARC's ivars own.
///
/// # Safety
/// `original` has `extra` bytes after its ivars.
pub unsafe fn copy(original: Object, extra: usize) -> Id {
    let Some(class) = original.visible_class().filter(|_| !original.is_tagged()) else {
        return Some(original);
    };
    let copy = zeroed(class, class.shape(), extra)?;
    note_birth(copy);
    let [from, to] = [original, copy].map(|object| (object.address() + 8) as *mut u8);
    // SAFETY: both objects are that long.
    unsafe { to.copy_from_nonoverlapping(from, (class.instance_size() + extra).saturating_sub(8)) };
    for class in class.ancestry().take_while(|class| class.has(flag::DESTRUCTS)) {
        let references = World::lock().references(class);
        for (offset, ownership) in references {
            // SAFETY: that word holds an object.
            let [from, to] = [original, copy]
                .map(|it| unsafe { accessor::Variable::within(it, offset as isize) });
            if ownership == Ownership::Weak {
                weak::copy(to, from)
            } else {
                to.set(reference::retain(from.get()))
            }
        }
        if class.abi().is_built_in() && class.own_destructor().is_some() {
            // SAFETY: such a class's one ivar owns a value, which two objects cannot share.
            unsafe { copy.word(8) }.store(0, Relaxed);
        }
    }
    Some(copy)
}

/// `[class alloc]`, or `[class allocWithZone:nil]`.
#[inline]
pub fn alloc(class: Class, with_zone: bool) -> Id {
    const READY: usize = flag::PLAIN_ALLOC | flag::INITIALIZED;
    #[inline(never)]
    fn by_other_means(class: Class, with_zone: bool) -> Id {
        initialize::ensure(class);
        match (class.has(flag::PLAIN_ALLOC), with_zone) {
            (true, _) => create(class, 0),
            (false, true) => send::alloc_with_zone(class.into(), 0),
            (false, false) => send::alloc(class.into()),
        }
    }
    if class.flags() & READY == READY { create(class, 0) } else { by_other_means(class, with_zone) }
}

#[inline]
pub fn init(object: Object) -> Id {
    if object.class().has(flag::PLAIN_INIT) { Some(object) } else { send::init(object) }
}
