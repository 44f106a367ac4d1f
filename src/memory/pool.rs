//! Autorelease pools: a stack of objects for each thread, or else a Foundation's own pools.
//!
//! Once a Foundation that keeps its own pools is loaded, every new pool is one of its objects, so
//! that what the runtime and the Foundation autorelease is released in one order.

use super::count::{self, Count};
use super::pool_stack::Stack;
use super::pool_token::Token;
use super::reference::{self, Owned};
use super::returned::Returned;
use super::{block, foreign};
use crate::dispatch::send;
use crate::model::{Id, Object, address_of, packed_isa};
use crate::report;
use crate::sys::atomic::{AtomicUsize, Ordering::Relaxed};
use crate::sys::for_tail_call;
use crate::sys::thread::{Slot, ThreadState};
use std::cell::Cell;

/// One thread's pools.
pub(super) struct Pools {
    objects: Stack,
    /// The token of the next pool to be opened, without its height.
    next: Cell<Token>,
    /// A Foundation's pool that stands in for the innermost of ours, which is older than it.
    stand_in: Cell<Id>,
    pub returned: Returned,
}

impl Default for Pools {
    fn default() -> Self {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        Self {
            objects: Stack::default(),
            next: Cell::new(Token::outermost(THREADS.fetch_add(1, Relaxed))),
            stand_in: Cell::new(None),
            returned: Returned::open(),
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
        // The Foundation closes its own pools as the thread exits.
        self.stand_in.set(None);
        self.next.update(Token::at_depth_zero);
        self.release_down_to(0);
        self.returned.close();
        IS_DRAINED.set(true);
    }
}

impl Pools {
    /// Whether any of the runtime's own pools is open.
    #[inline(always)]
    fn is_one_open(&self) -> bool {
        !self.next.get().is_outermost()
    }

    /// Autoreleases a returned object that nobody claimed.
    #[inline(always)]
    pub fn pool_returned(&self) {
        #[cold]
        fn autorelease_returned(pools: &Pools) {
            autorelease(pools.returned.take());
        }
        if !self.returned.is_empty() {
            autorelease_returned(self);
        }
    }

    /// This thread's pools, if no returned object is waiting and that can be seen without a call.
    #[inline(always)]
    fn at_rest() -> Option<&'static Self> {
        Self::existing().filter(|pools| pools.returned.is_empty())
    }

    /// Like `current`, once any returned object has been autoreleased.
    #[inline(never)]
    pub fn bring_to_rest() -> &'static Self {
        Self::current().pool_returned();
        Self::current()
    }

    /// `may_be_packed` is false if the caller knows that the object's isa holds no count.
    #[inline(always)]
    fn add(&self, object: Object, may_be_packed: bool) -> Id {
        let has_raw_isa = || !may_be_packed || !count::is_packed(object);
        match foreign::POOLS.get() {
            None if self.is_one_open() && self.objects.try_push(object.address()) => Some(object),
            Some(foreign) if !self.is_one_open() && has_raw_isa() => (foreign.add)(object),
            _ => self.add_with_every_step(object),
        }
    }

    #[inline(never)]
    fn add_with_every_step(&self, object: Object) -> Id {
        let Some(foreign) = foreign::POOLS.get() else {
            (!self.is_one_open()).then(|| report::pools::note_missing_pool(object));
            self.objects.push(object.address());
            return for_tail_call(Some(object));
        };
        if self.is_one_open() && !(foreign.is_open)() {
            // SAFETY: a Foundation's token is null or its pool.
            self.stand_in.set(unsafe { Object::at((foreign.open)()) });
        }
        // A Foundation reads each isa itself, and could not read one that holds a count.
        let is_packed = count::is_packed(object);
        (foreign.add)(if is_packed { block::owner_of(Owned::adopting(object)) } else { object });
        Some(object)
    }

    #[inline(always)]
    fn release_down_to(&self, height: usize) {
        #[cold]
        fn clear_the_way(pools: &Pools) {
            pools.pool_returned();
            let stand_in = pools.stand_in.take().zip(foreign::POOLS.get());
            stand_in.inspect(|&(pool, foreign)| (foreign.close)(pool));
        }
        loop {
            if !self.returned.is_empty() || self.stand_in.get().is_some() {
                clear_the_way(self);
                continue;
            }
            let Some(address) = self.objects.pop_above(height) else { return };
            // SAFETY: the stack held a reference to the object.
            reference::release(unsafe { Object::at(address) });
        }
    }

    #[inline(always)]
    fn push(&self) -> usize {
        #[cold]
        #[inline(never)]
        fn refuse() -> usize {
            fatal!("a thread has too many autoreleased objects")
        }
        if let Some(foreign) = foreign::POOLS.get() {
            return (foreign.open)();
        }
        let (token, height) = (self.next.get(), self.objects.len());
        if height > Token::MAX_HEIGHT {
            return refuse();
        }
        self.next.set(token.one_deeper());
        token.with_height(height).0
    }

    #[inline(never)]
    fn pop(&self, word: usize) {
        #[cold]
        #[inline(never)]
        fn refuse(word: usize) {
            if !IS_DRAINED.get() {
                fatal!(
                    "{word:#x} is not an autorelease pool of this thread, or an outer one was popped"
                );
            }
        }
        #[cold]
        #[inline(never)]
        fn report(pools: &Pools, token: Token) {
            pools.pool_returned();
            (token.depth() + 1 < pools.next.get().depth()).then(report::pools::note_early_pop);
            report::pools::note_pooled(pools.objects.len());
        }
        let token = Token(word);
        if !token.encloses(self.next.get()) || token.height() > self.objects.len() {
            return refuse(word);
        }
        if report::pools::are_watched() {
            report(self, token);
        }
        self.release_down_to(token.height());
        self.next.set(token.without_height());
    }
}

/// Opens a pool, and returns its token.
#[inline(always)]
pub fn push() -> usize {
    #[inline(never)]
    fn after_rest() -> usize {
        Pools::bring_to_rest().push()
    }
    Pools::at_rest().map_or_else(after_rest, Pools::push)
}

/// # Safety
/// If a Foundation keeps the pools, an even token is null or one of them.
#[inline(always)]
pub unsafe fn pop(token: usize) {
    #[inline(never)]
    unsafe fn with_every_step(token: usize) {
        let pools = Pools::bring_to_rest();
        match foreign::POOLS.get() {
            // SAFETY: the caller's promise.
            Some(foreign) if token & 1 == 0 => _ = unsafe { Object::at(token) }.map(foreign.close),
            _ if token == 0 => {}
            _ => pools.pop(token),
        }
    }
    // SAFETY: the caller's promise.
    unsafe {
        match (Pools::existing(), foreign::POOLS.get()) {
            (Some(pools), _) if token & 1 == 1 => pools.pop(token),
            (Some(pools), Some(foreign)) if pools.returned.is_empty() => {
                Object::at(token).map(foreign.close);
            }
            _ => with_every_step(token),
        }
    }
}

/// Gives a reference to the innermost pool.
#[inline(always)]
fn add(object: Object, may_be_packed: bool) -> Id {
    #[inline(never)]
    fn after_rest(object: Object) -> Id {
        Pools::bring_to_rest().add_with_every_step(object)
    }
    Pools::at_rest().map_or_else(|| after_rest(object), |pools| pools.add(object, may_be_packed))
}

/// Like `add`, unless the pool could outlive the object: one that is deallocating will be freed
/// whatever its count.
#[inline(always)]
fn add_counted(object: Object, count: Count) -> Id {
    if matches!(count, Count::Nowhere) || count.is_dying(object) {
        Some(object)
    } else {
        add(object, !matches!(count, Count::Foundation(_)))
    }
}

/// Adds the object to the innermost pool, whatever methods its class has.
#[inline(never)]
pub fn root_autorelease(object: Object) {
    match Count::beneath_methods(object) {
        // An instance of a subclass with its own methods may have no header to read.
        Count::Foundation(_) if !reference::is_plain(object) => add_counted(object, Count::Methods),
        count => add_counted(object, count),
    };
}

#[inline(never)]
pub fn autorelease(object: Id) -> Id {
    #[inline(never)]
    fn by_other_means(object: Object) -> Id {
        let leads_back = || {
            foreign::AUTORELEASE_LEADS_BACK.load(Relaxed)
                && !object.class().rules().process.uses_built_in_foundation
        };
        match Count::of(object) {
            Count::Methods if !leads_back() => return send::autorelease(object),
            Count::Nowhere if reference::is_class_that_counts(object) => {
                return send::autorelease(object);
            }
            _ => root_autorelease(object),
        }
        Some(object)
    }
    #[inline(never)]
    fn by_class(object: Object, isa: usize) -> Id {
        match Count::given_isa(object, isa) {
            count @ Count::Word(_) => add_counted(object, count),
            count @ Count::Foundation(_) => add_counted(object, count),
            _ if count::has_own_methods(isa) && !foreign::AUTORELEASE_LEADS_BACK.load(Relaxed) => {
                send::autorelease(object)
            }
            _ => by_other_means(object),
        }
    }
    match count::read_isa(object?) {
        Some(isa) if !packed_isa::is_plain(isa.1) => by_class(object?, isa.1),
        Some(isa) if !isa.is_dying() => add(object?, true),
        _ => by_other_means(object?),
    }
}

/// Retains the object, and gives that reference to the innermost pool.
#[inline(always)]
pub fn retain_and_autorelease(object: Id) -> Id {
    #[inline(never)]
    fn in_two_steps(object: Id) -> Id {
        autorelease(reference::retain(object))
    }
    #[inline(never)]
    fn by_class(object: Object, isa: usize) -> Id {
        match Count::given_isa(object, isa) {
            Count::Foundation(count) if !count.is_dying() && count.try_add() => add(object, false),
            count @ Count::Word(_) if count.try_add_unless_dying() => add(object, true),
            _ => in_two_steps(Some(object)),
        }
    }
    match count::read_isa(object?) {
        Some(isa) if !packed_isa::is_plain(isa.1) => by_class(object?, isa.1),
        Some(isa) if !isa.is_dying() && isa.try_add() => add(object?, true),
        _ => in_two_steps(object),
    }
}

impl Owned {
    /// Gives the reference to the thread's innermost pool.
    #[inline]
    pub fn autorelease(self) -> Id {
        autorelease(Some(self.into_raw()))
    }
}

/// The number of the objects in this thread's pools that are `wanted`, or of all if that is `None`.
pub fn count_pooled(wanted: Option<Id>) -> usize {
    Pools::with(|pools| {
        pools.pool_returned();
        pools.objects.values().filter(|&it| wanted.is_none_or(|id| address_of(id) == it)).count()
    })
}
