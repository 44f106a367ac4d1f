//! `+initialize`: superclass first, once, with no lock held.
//!
//! Other threads wait for it, unless waiting would close a cycle; then they go on uncached, as
//! the initializing thread does.

use super::send;
use crate::model::{Class, Known, World, flag};
use crate::sys::Finally;
use crate::sys::futex::Event;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::thread::{self, ThreadId};

struct Progress {
    /// A class with no thread has run its method, and is held until its superclass has too.
    begun: Map<Class, Option<ThreadId>>,
    /// Those held classes, by superclass.
    held: Map<Class, Vec<Class>>,
    waiting: Map<ThreadId, Class>,
}

static PROGRESS: Locked<Progress> = Locked::new(
    Rank::Initialize,
    Progress { begun: map::new(), held: map::new(), waiting: map::new() },
);
static FINISHED: Event = Event::new();

/// `class` may be a metaclass.
#[inline]
pub fn ensure(class: Class) {
    if !class.has(flag::INITIALIZED) {
        initialize_ancestry(class.instance_half());
    }
}

#[cold]
fn initialize_ancestry(class: Class) {
    // A class has begun only after its ancestors, so this thread has dealt with them before.
    if PROGRESS.lock().begun.get(&class) == Some(&Some(thread::current())) {
        return;
    }
    let chain: Vec<_> = class.ancestry().take_while(|it| !it.has(flag::INITIALIZED)).collect();
    for class in chain.into_iter().rev() {
        if claim_or_wait(class) {
            let _even_after_a_throw = Finally(|| PROGRESS.lock().finish(class));
            run(class);
        }
    }
}

/// Returns true if this thread is to run the class's method.
fn claim_or_wait(class: Class) -> bool {
    let me = thread::current();
    let mut progress = PROGRESS.lock();
    while !class.has(flag::INITIALIZED) {
        if progress.begun.try_insert(class, Some(me)).is_ok() {
            return true;
        }
        if !progress.may_wait(me, class) {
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
    let imp = World::lock().implementation(class.metaclass(), Known::Initialize.name());
    if let Some(imp) = imp.filter(|_| !class.has(flag::HIDDEN)) {
        log_if!(PrintInitializeMethods, "calling +[{class} initialize]");
        send::call(imp, class.into(), Known::Initialize);
    }
}

impl Progress {
    fn may_wait(&self, me: ThreadId, class: Class) -> bool {
        let runner = |class: &Class| self.begun.get(class).copied().flatten();
        let next = |thread: &ThreadId| runner(self.waiting.get(thread)?);
        let mut blockers = std::iter::successors(runner(&class), next).peekable();
        blockers.peek().is_some() && blockers.all(|thread| thread != me)
    }

    fn finish(&mut self, class: Class) {
        match class.superclass().filter(|superclass| self.begun.contains_key(superclass)) {
            Some(superclass) => {
                self.begun.insert(class, None);
                self.held.entry(superclass).or_default().push(class);
            }
            None => {
                let (mut next, mut others) = (Some(class), Vec::new());
                while let Some(class) = next {
                    self.begun.remove(&class);
                    class.mark_initialized();
                    others.extend(self.held.remove(&class).into_iter().flatten());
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
        let siblings = class.superclass().and_then(|superclass| progress.held.get_mut(&superclass));
        siblings.into_iter().for_each(|siblings| siblings.retain(|&held| held != class));
    }
}

/// A method whose thread has vanished will never end, so it counts as ended.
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
