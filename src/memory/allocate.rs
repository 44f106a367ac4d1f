//! The start of an object: its memory, its isa and its constructors; or a copy of another.

use super::dispose::run_destructors;
pub use super::dispose::{dispose, dispose_class};
use super::reference::Owned;
use super::variable::Variable;
use super::{foreign, storage, weak};
use crate::abi::Ownership;
use crate::dispatch::{initialize, lookup, send};
use crate::model::{Class, Id, Known, Object, Registry, dialect, flag, packed_isa};
use crate::report::objects;
use crate::sys::word::{self, MALLOC_ALIGNMENT};
use crate::sys::{Finally, sanitizer};
use std::sync::atomic::Ordering::Relaxed;

const MIN_SIZE: usize = 16;

#[inline(always)]
fn isa_for(class: Class, flags: usize) -> usize {
    let packs = flags & (flag::PACKS | flag::IMMORTAL) == flag::PACKS && dialect::may_pack_isa();
    if packs { class.address() | packed_isa::bits_for(flags) } else { class.address() }
}

#[inline(always)]
fn zeroed_with(isa: usize, size: usize, alignment: usize, has_header: bool) -> Id {
    let size = size.max(MIN_SIZE);
    let object = storage::allocate(size, alignment, has_header)?;
    let bytes = object.address() as *mut u8;
    // SAFETY: the memory is new and `size` long. Two overlapping stores clear a small object.
    unsafe {
        if size <= 2 * MIN_SIZE {
            bytes.write_bytes(0, MIN_SIZE);
            bytes.add(size - MIN_SIZE).write_bytes(0, MIN_SIZE);
        } else {
            bytes.add(word::BYTES).write_bytes(0, size - word::BYTES);
        }
        object.word(0).store(isa, Relaxed);
    }
    Some(object)
}

fn zeroed(class: Class, extra: usize) -> Id {
    let (flags, size, alignment) = class.shape();
    let has_header = flags & flag::HEADER != 0;
    zeroed_with(isa_for(class, flags), size.checked_add(extra)?, alignment, has_header)
}

fn note_birth(object: Object) {
    if objects::are_watched() {
        objects::note_birth(object, object.class());
    }
}

/// Returns nil if there is no memory, or if a constructor fails.
#[inline(always)]
pub fn create(class: Class, extra: usize) -> Id {
    #[inline(never)]
    fn with_every_step(class: Class, extra: usize) -> Id {
        let has_structors = class.all_flags() & (flag::CONSTRUCTS | flag::DESTRUCTS) != 0;
        if has_structors && class.rules().class.root_may_run_structors {
            run_structors_for_root(class);
        }
        let object = zeroed(class, extra)?;
        note_birth(object);
        // SAFETY: nothing has the object but this function.
        let unless_constructed = Finally(|| unsafe { weak::free_disposed(object) });
        construct(object, class).then(|| std::mem::forget(unless_constructed)).and(Some(object))
    }
    #[inline(never)]
    fn only_zeroed<const HAS_HEADER: bool>(isa: usize, size: usize) -> Id {
        zeroed_with(isa, size, MALLOC_ALIGNMENT, HAS_HEADER)
    }
    let Some((flags, size, ..=MALLOC_ALIGNMENT)) = class.existing_shape() else {
        return with_every_step(class, extra);
    };
    let size = size.checked_add(extra)?;
    match () {
        _ if flags & flag::CONSTRUCTS != 0 || objects::are_watched() => {
            with_every_step(class, extra)
        }
        _ if flags & flag::PACKS != 0 => only_zeroed::<false>(isa_for(class, flags), size),
        _ if flags & flag::HEADER != 0 => only_zeroed::<true>(class.address(), size),
        // Only a root with neither of those flags may run destructors of its own accord.
        _ if flags & flag::DESTRUCTS != 0 => with_every_step(class, extra),
        _ => only_zeroed::<false>(class.address(), size),
    }
}

/// GCC's runtime leaves `.cxx_construct` and `.cxx_destruct` to the root class, and some roots do
/// send them while others rely on us. So the runtime runs them for the instances that it makes,
/// and leaves methods that do nothing for the root to find.
fn run_structors_for_root(class: Class) {
    // A Foundation makes its instances itself, and needs the real methods for those.
    let is_shown = |known: Known| {
        lookup::again(class, known.selector()).is_some_and(|imp| imp != Registry::HIDDEN_STRUCTOR)
    };
    if foreign::allocator_of(class).is_none()
        && [Known::CxxConstruct, Known::CxxDestruct].into_iter().any(is_shown)
    {
        Registry::lock().hide_structors(class);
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
    let is_built = send::call(constructor, object, Known::CxxConstruct) != 0
        || !class.own_rules().class.constructors_report_failure;
    is_built.then(|| std::mem::forget(unless_constructed)).is_some()
}

/// Makes an object of the caller's zeroed memory. Fails for a class that needs a header.
pub fn construct_in(object: Object, class: Class) -> Id {
    let flags = class.all_flags();
    object.isa().filter(|_| flags & flag::HEADER == 0)?.store(isa_for(class, flags), Relaxed);
    construct(object, class).then_some(object)
}

/// Gives the object another class, and returns the old class word. That may be rubbish, since a
/// Foundation makes its objects from raw memory this way.
#[inline(always)]
pub fn set_class(object: Object, class: Option<Class>) -> usize {
    #[inline(never)]
    fn with_every_step(object: Object, class: Class) -> usize {
        if objects::are_watched() && !object.is_tagged() && object.try_class().is_none() {
            objects::note_birth(object, class);
        }
        let is_usable = !class.has(flag::UNFINISHED) && class.has(flag::LINKED);
        if !class.has(flag::INITIALIZED) && is_usable && class.rules().class.set_class_initializes {
            initialize::ensure(class);
        }
        let is_ordinary = |it: &Class| it.is_registered() && it.has(flag::LINKED) && !it.is_meta();
        match class.is_meta().then(|| object.as_class()).flatten().filter(is_ordinary) {
            Some(subject) => Registry::lock().replace_metaclass(subject, class).address(),
            None => object.replace_class(Some(class)),
        }
    }
    match class {
        Some(class)
            if class.flags() & (flag::INITIALIZED | flag::META) != flag::INITIALIZED
                || objects::are_watched() =>
        {
            with_every_step(object, class)
        }
        _ => object.replace_class(class),
    }
}

/// Copies the bytes, and takes the references that ARC's ivars own.
///
/// # Safety
/// `original` has `extra` bytes after its ivars.
pub unsafe fn copy(original: Object, extra: usize) -> Id {
    let Some(class) = original.visible_class().filter(|_| !original.is_tagged()) else {
        return Some(original);
    };
    let copy = zeroed(class, extra)?;
    note_birth(copy);
    let [from, to] = [original, copy].map(|object| (object.address() + word::BYTES) as *mut u8);
    let length = (class.instance_size() + extra).saturating_sub(word::BYTES);
    // SAFETY: both objects are that long, and the second is then a copy of the first.
    unsafe {
        to.copy_from_nonoverlapping(from, length);
        own_copied_references(original, copy);
    }
    Some(copy)
}

/// Gives a copy its own strong references, and registers its weak ones.
///
/// # Safety
/// `copy` has the class and the bytes of `original`, and nothing has used it yet.
pub unsafe fn own_copied_references(original: Object, copy: Object) {
    for class in copy.class().realized().ancestry().take_while(|class| class.has(flag::DESTRUCTS)) {
        let references = Registry::lock().references(class);
        for (offset, ownership) in references {
            // SAFETY: that word holds an object.
            let [from, to] =
                [original, copy].map(|it| unsafe { Variable::within(it, offset as isize) });
            match ownership {
                Ownership::Weak => weak::copy(to, from),
                _ => to.set(to.get().and_then(Owned::retaining).map(Owned::into_raw)),
            }
        }
        if class.abi().is_built_in() && class.own_destructor().is_some() {
            // SAFETY: such a class's one ivar owns a value, which two objects cannot share.
            unsafe { copy.word(word::BYTES as isize) }.store(0, Relaxed);
        }
    }
}

/// `[receiver alloc]`, or `[receiver allocWithZone:nil]`. Compiled code passes anything that was
/// declared as a `Class`, so the receiver may be an instance that stands in for one.
#[inline(always)]
pub fn alloc_any(receiver: Object, with_zone: bool) -> Id {
    match receiver.as_class() {
        Some(class) => alloc(class, with_zone),
        None => send_alloc(receiver, with_zone),
    }
}

fn send_alloc(receiver: Object, with_zone: bool) -> Id {
    if with_zone { send::alloc_with_zone(receiver, 0) } else { send::alloc(receiver) }
}

/// `[class alloc]`, or `[class allocWithZone:nil]`.
#[inline(always)]
pub fn alloc(class: Class, with_zone: bool) -> Id {
    const READY: usize = flag::PLAIN_ALLOC | flag::INITIALIZED;
    #[inline(never)]
    fn by_other_means(class: Class, with_zone: bool) -> Id {
        initialize::ensure(class);
        if class.has(flag::PLAIN_ALLOC) {
            create(class, 0)
        } else {
            send_alloc(class.into(), with_zone)
        }
    }
    // ThreadSanitizer must be shown that `+initialize` came first.
    let is_ready = class.flags() & READY == READY && !sanitizer::is_present();
    if is_ready { create(class, 0) } else { by_other_means(class, with_zone) }
}

/// `[class new]`, as the built-in root class defines it.
#[inline(always)]
pub fn new(class: Class) -> Id {
    const READY: usize = flag::PLAIN_ALLOC | flag::PLAIN_INIT | flag::INITIALIZED;
    #[inline(never)]
    fn in_two_steps(class: Class) -> Id {
        init(alloc(class, false)?)
    }
    let is_ready = class.flags() & READY == READY && !sanitizer::is_present();
    if is_ready { create(class, 0) } else { in_two_steps(class) }
}

#[inline(always)]
pub fn init(object: Object) -> Id {
    if object.class().has(flag::PLAIN_INIT) { Some(object) } else { send::init(object) }
}
