//! Sends `+initialize`: once for each class, superclass first, and with no lock held.
//!
//! Nothing is cached for a class until its method, and its superclass's, has ended. So every other
//! thread comes here and waits. A thread whose wait would be a deadlock goes on instead, as the
//! initializing thread does.

use super::send;
use crate::model::{Class, Known, MayCache, Registry, flag};
use crate::sys::Finally;
use crate::sys::futex::Event;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::sanitizer;
use crate::sys::thread::{self, ThreadId};

struct Progress {
    /// The thread that is running each class's method. A class with no thread has run its method
    /// from within its superclass's, and counts as initialized only when that ends too.
    begun: Map<Class, Option<ThreadId>>,
    /// The classes with no thread, by superclass.
    awaiting_superclass: Map<Class, Vec<Class>>,
    /// The class that each sleeping thread waits for.
    waiting: Map<ThreadId, Class>,
}

static PROGRESS: Locked<Progress> = Locked::new(
    Rank::Initialize,
    Progress { begun: map::new(), awaiting_superclass: map::new(), waiting: map::new() },
);
static FINISHED: Event = Event::new();

/// `class` may be a metaclass.
#[inline]
pub fn ensure(class: Class) {
    if !class.has(flag::INITIALIZED) {
        initialize_ancestry(class.non_meta());
    }
    if sanitizer::is_present() {
        acquire_ancestry(class);
    }
}

/// Tells ThreadSanitizer that this thread comes after each ancestor's `+initialize`.
#[cold]
fn acquire_ancestry(class: Class) {
    class.non_meta().ancestry().for_each(|class| sanitizer::acquire(class.address()));
}

#[cold]
fn initialize_ancestry(class: Class) {
    if class.superclass().is_none_or(|superclass| superclass.has(flag::INITIALIZED)) {
        return initialize(class);
    }
    // If this thread is within the class's method, it has already dealt with the ancestors.
    if PROGRESS.lock().begun.get(&class) == Some(&Some(thread::current())) {
        return;
    }
    let chain: Vec<_> = class.ancestry().take_while(|it| !it.has(flag::INITIALIZED)).collect();
    chain.into_iter().rev().for_each(initialize);
}

#[inline(never)]
fn initialize(class: Class) {
    if claim_or_wait(class) {
        let _even_after_a_throw = Finally(|| PROGRESS.lock().finish(class));
        run(class);
    }
}

/// Returns true if this thread is to run the class's method.
fn claim_or_wait(class: Class) -> bool {
    let me = thread::current();
    let mut progress = PROGRESS.lock();
    while !class.has(flag::INITIALIZED) {
        let Err(begun) = progress.begun.try_insert(class, Some(me)) else { return true };
        if *begun.entry.get() == Some(me) || !progress.may_wait(me, class) {
            break;
        }
        progress.waiting.insert(me, class);
        let ticket = FINISHED.ticket();
        drop(progress);
        FINISHED.wait(ticket);
        progress = PROGRESS.lock();
        progress.waiting.remove(&me);
    }
    false
}

fn run(class: Class) {
    // A duplicate shares the class methods of its original, and so its initialization.
    if class.own_metaclass().is_none() {
        return ensure(class.metaclass());
    }
    let mut registry = Registry::lock();
    let may_cache = MayCache { found: send::may_be_cached(), absent: false };
    let imp = registry.implementation(class.metaclass(), Known::Initialize.name(), may_cache);
    drop(registry);
    if let Some(imp) = imp.filter(|_| !class.has(flag::HIDDEN)) {
        log_if!(PrintInitializeMethods, "calling +[{class} initialize]");
        send::call(imp, class.into(), Known::Initialize);
    }
}

impl Progress {
    /// Whether some other thread is running the method, and is not itself waiting for this one.
    fn may_wait(&self, me: ThreadId, class: Class) -> bool {
        let runner = |class: &Class| self.begun.get(class).copied().flatten();
        let next = |thread: &ThreadId| runner(self.waiting.get(thread)?);
        let mut blockers = std::iter::successors(runner(&class), next).peekable();
        blockers.peek().is_some() && blockers.all(|thread| thread != me)
    }

    fn take_awaiting(&mut self, superclass: Class) -> Option<Vec<Class>> {
        let awaiting = &mut self.awaiting_superclass;
        if awaiting.is_empty() { None } else { awaiting.remove(&superclass) }
    }

    fn finish(&mut self, class: Class) {
        sanitizer::release(class.address());
        match class.superclass().filter(|superclass| self.begun.contains_key(superclass)) {
            Some(superclass) => {
                self.begun.insert(class, None);
                self.awaiting_superclass.entry(superclass).or_default().push(class);
            }
            None => {
                let (mut next, mut others) = (Some(class), Vec::new());
                while let Some(class) = next {
                    self.begun.remove(&class);
                    class.mark_initialized();
                    if let Some(subclasses) = self.take_awaiting(class) {
                        others.extend(subclasses);
                    }
                    next = others.pop();
                }
            }
        }
        if !self.waiting.is_empty() {
            FINISHED.wake_all();
        }
    }
}

/// Drops a class that is being disposed of.
pub fn forget(class: Class) {
    if !class.has(flag::INITIALIZED) {
        let mut progress = PROGRESS.lock();
        progress.begun.remove(&class);
        let siblings = class
            .superclass()
            .and_then(|superclass| progress.awaiting_superclass.get_mut(&superclass));
        siblings.into_iter().for_each(|siblings| siblings.retain(|&other| other != class));
    }
}

/// A forked child has none of the other threads. Their methods will never end, so they count as
/// ended.
pub extern "C" fn repair_after_fork() {
    let mut progress = PROGRESS.lock();
    progress.waiting.clear();
    let vanished = progress
        .begun
        .iter()
        .filter(|(_, runner)| runner.is_some_and(|it| it != thread::current()));
    let vanished: Vec<_> = vanished.map(|(&class, _)| class).collect();
    vanished.into_iter().for_each(|class| progress.finish(class));
}
