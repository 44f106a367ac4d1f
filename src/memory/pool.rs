//! Autorelease pools: a stack of objects for each thread, or else a Foundation's own pools.
//!
//! A token names a position in the stack rather than an entry, so it can be popped twice.

use super::reference;
use crate::dispatch::send;
use crate::model::{Class, Id, Known, Object, World};
use crate::sys::call_site::ReturnAddress;
use crate::sys::options::Switch;
use crate::sys::thread::{Slot, ThreadState};
use once_cell::race::OnceRef;
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// An `NSAutoreleasePool` that keeps the objects itself.
static FOREIGN_CLASS: OnceRef<'static, crate::abi::ClassWords> = OnceRef::new();
/// There is an `NSAutoreleasePool` that leaves them to the runtime.
static HAS_COMPATIBLE_CLASS: AtomicBool = AtomicBool::new(false);
/// Such a class is in use, so `-autorelease` leads back to `objc_autorelease`.
static MESSAGE_LEADS_BACK: AtomicBool = AtomicBool::new(false);

pub fn note_pool_class(class: Class) {
    if World::lock().method(class, Known::ArcCompatiblePool.name()).is_some() {
        HAS_COMPATIBLE_CLASS.store(true, Relaxed);
    } else if !class.rules().process.uses_built_in_foundation {
        FOREIGN_CLASS.get_or_init(|| class.0);
    }
}

#[inline]
pub(super) fn foreign_class() -> Id {
    FOREIGN_CLASS.get().map(|words| Class(words).into())
}

/// From the low bit up: a one, which no object's address has; the thread's tag; the number of
/// pools below; the position.
struct Token {
    tag: usize,
    depth: usize,
    position: usize,
}

const MAX_DEPTH: usize = (1 << 23) - 1;

impl Token {
    fn encode(self) -> usize {
        1 | self.tag << 1 | self.depth << 9 | self.position << 32
    }

    fn decode(word: usize) -> Option<Self> {
        (word & 1 == 1).then_some(Self {
            tag: word >> 1 & 0xff,
            depth: word >> 9 & MAX_DEPTH,
            position: word >> 32,
        })
    }
}

pub(super) struct Pools {
    /// Never borrowed while the program's code runs.
    objects: RefCell<Vec<Object>>,
    depth: Cell<usize>,
    tag: usize,
    peak: Cell<usize>,
    /// A returned object that its caller may yet claim, and where it was returned to.
    pub parked: Cell<Id>,
    pub parked_at: Cell<ReturnAddress>,
}

impl Default for Pools {
    fn default() -> Self {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        Self {
            objects: RefCell::default(),
            depth: Cell::new(0),
            tag: THREADS.fetch_add(1, Relaxed) & 0xff,
            peak: Cell::new(0),
            parked: Cell::new(None),
            parked_at: Cell::default(),
        }
    }
}

thread_local! {
    /// The thread's exit has emptied its pools, so a later destructor's pop has nothing to do.
    static IS_DRAINED: Cell<bool> = const { Cell::new(false) };
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Pools {
    const SLOT: Slot = Slot::Pools;

    fn on_exit(&self) {
        self.release_down_to(0);
        IS_DRAINED.set(true);
    }
}

impl Pools {
    /// Gives an object that nobody claimed the autorelease that it was spared.
    #[inline]
    pub fn unpark(&self) {
        #[cold]
        fn autorelease_parked(pools: &Pools) {
            autorelease(pools.parked.take());
        }
        if self.parked.get().is_some() {
            autorelease_parked(self);
        }
    }

    #[inline]
    fn add(&self, object: Object) {
        if self.depth.get() == 0 {
            log_if!(DebugMissingPools, "{object} was autoreleased with no pool in place");
        }
        self.objects.borrow_mut().push(object);
    }

    #[inline]
    fn release_down_to(&self, position: usize) {
        let next = || {
            self.unpark();
            let mut objects = self.objects.borrow_mut();
            (objects.len() > position).then(|| objects.pop())?
        };
        std::iter::from_fn(next).for_each(|object| reference::release(Some(object)));
    }

    #[inline]
    fn pop(&self, word: usize) {
        const SPARE_ROOM: usize = 1 << 16;
        let held = self.objects.borrow().len();
        let is_open = |token: &Token| {
            token.tag == self.tag && token.depth <= self.depth.get() && token.position <= held
        };
        let Some(token) = Token::decode(word).filter(is_open) else {
            if !IS_DRAINED.get() {
                fatal!(
                    "{word:#x} is not an autorelease pool of this thread, or an outer one was popped"
                );
            }
            return;
        };
        if token.depth + 1 < self.depth.get() {
            log_if!(
                DebugPoolAllocation,
                "an autorelease pool was popped before the pools within it"
            );
        }
        if Switch::PrintPoolHighwater.is_on() && held > self.peak.get() {
            self.peak.set(held);
            log_if!(PrintPoolHighwater, "a new peak of {held} autoreleased objects");
        }
        self.release_down_to(token.position);
        self.depth.set(token.depth);
        if held > SPARE_ROOM {
            self.objects.borrow_mut().shrink_to(SPARE_ROOM.max(token.position * 2));
        }
    }
}

#[inline]
pub fn push() -> usize {
    Pools::with(|pools| {
        pools.unpark();
        if let Some(class) = foreign_class() {
            return send::new(class).map_or(0, Object::address);
        }
        if HAS_COMPATIBLE_CLASS.load(Relaxed) && !MESSAGE_LEADS_BACK.load(Relaxed) {
            MESSAGE_LEADS_BACK.store(true, Relaxed);
        }
        let (depth, position) = (pools.depth.get(), pools.objects.borrow().len());
        if position > u32::MAX as usize {
            fatal!("a thread has too many autoreleased objects");
        }
        // Each exception that leaves a pool adds a level. Depth only serves to check tokens.
        pools.depth.set(MAX_DEPTH.min(depth + 1));
        Token { tag: pools.tag, depth, position }.encode()
    })
}

/// # Safety
/// If a Foundation keeps the pools, an even token is one of them.
#[inline]
pub unsafe fn pop(token: usize) {
    Pools::with(|pools| {
        pools.unpark();
        if token == 0 || token & 1 == 0 && foreign_class().is_some() {
            // SAFETY: the caller's promise.
            return unsafe { Object::at(token) }.into_iter().for_each(send::release);
        }
        pools.pop(token);
    });
}

/// Adds the object to the innermost pool, whatever methods its class has.
#[inline]
pub fn root_autorelease(object: Object) {
    if reference::is_immortal(object) {
        return;
    }
    Pools::with(|pools| {
        pools.unpark();
        match foreign_class() {
            Some(class) => send::add_object(class, object),
            None => pools.add(object),
        }
    });
}

#[inline]
pub fn autorelease(object: Id) -> Id {
    let leads_back = |object: Object| {
        MESSAGE_LEADS_BACK.load(Relaxed) && !object.class().rules().process.uses_built_in_foundation
    };
    if reference::is_plain(object?) || leads_back(object?) {
        root_autorelease(object?);
        return object;
    }
    send::autorelease(object?)
}

impl reference::Owned {
    /// Gives the reference to the thread's innermost pool.
    #[allow(dead_code, reason = "the built-in classes are about to use it")]
    pub fn autorelease(self) -> Id {
        autorelease(Some(self.into_raw()))
    }
}

/// The number of this thread's pooled objects that `is_counted` accepts.
pub fn count_pooled(is_counted: impl Fn(Object) -> bool) -> usize {
    Pools::with(|pools| {
        pools.unpark();
        pools.objects.borrow().iter().filter(|&&object| is_counted(object)).count()
    })
}
