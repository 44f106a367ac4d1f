//! Tells the program of new classes and categories: first by `+load`, then by the load callback.
//!
//! A class comes after its ancestors, and categories come after all classes, unless their rules
//! put them straight after their own. These calls run under a recursive load lock, and no other.

use crate::abi::{Imp, LoadingRules};
use crate::dispatch::send;
use crate::foundation;
use crate::memory::{monitor, pool};
use crate::model::{Class, Known, flag};
use crate::sys::Finally;
use crate::sys::hook::Hook;
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map, Set};
use crate::sys::text::Text;
use std::collections::VecDeque;

#[unsafe(export_name = "_objc_load_callback")]
static CALLBACK: Hook<extern "C-unwind" fn(Class, usize)> = Hook::new();

/// A class that has been linked, or a category that has been attached.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub class: Class,
    /// The category's name and address, or nothing for the class itself.
    pub category: Option<(Text, usize)>,
    pub rules: &'static LoadingRules,
    pub load: Option<Imp>,
}

/// The `+load` methods that have yet to run.
struct Pending {
    /// Classes in the order of their arrival. Some may have had their turn early, as ancestors.
    order: VecDeque<Class>,
    /// Each class's own `+load`, then those of the categories that follow it directly.
    by_class: Map<Class, VecDeque<Arrival>>,
    /// Classes that, with all their ancestors, have no `+load` pending. A search stops at one.
    finished: Set<Class>,
    /// The unfinished ancestry of the class whose turn it is, with the nearest to the root last.
    ancestry: Vec<Class>,
    categories: VecDeque<Arrival>,
    is_running: bool,
}

static PENDING: Locked<Pending> = Locked::new(
    Rank::Loader,
    Pending {
        order: VecDeque::new(),
        by_class: map::new(),
        finished: map::new_set(),
        ancestry: Vec::new(),
        categories: VecDeque::new(),
        is_running: false,
    },
);

impl Pending {
    fn add(&mut self, arrival: Arrival) {
        if arrival.category.is_some() && !arrival.rules.category_load_follows_class {
            return self.categories.push_back(arrival);
        }
        self.forget_progress();
        self.order.push_back(arrival.class);
        self.by_class.entry(arrival.class).or_default().push_back(arrival);
    }

    fn forget_progress(&mut self) {
        self.finished = map::new_set();
        self.ancestry.clear();
    }

    fn next(&mut self) -> Option<Arrival> {
        while !self.by_class.is_empty() {
            let Some(&class) = self.ancestry.last() else {
                let &class = self.order.front()?;
                if self.finished.contains(&class) {
                    self.order.pop_front();
                }
                // No ancestor can have a `+load` pending if this class alone has one.
                let depth = if self.by_class.len() == 1 { 1 } else { usize::MAX };
                let unfinished = class.ancestry().take_while(|it| !self.finished.contains(it));
                self.ancestry.extend(unfinished.take(depth));
                continue;
            };
            if let Some(loads) = self.by_class.get_mut(&class) {
                let next = loads.pop_front();
                if loads.is_empty() {
                    map::remove(&mut self.by_class, &class);
                }
                return next;
            }
            self.finished.extend(self.ancestry.pop());
        }
        self.order.clear();
        self.forget_progress();
        self.categories.pop_front()
    }
}

pub(super) fn run(arrivals: Vec<Arrival>, rules: &LoadingRules) {
    let is_class = |arrival: &&Arrival| arrival.category.is_none();
    arrivals.iter().filter(is_class).for_each(|arrival| foundation::note_class(arrival.class));
    let has_loads = arrivals.iter().any(|arrival| arrival.load.is_some());
    if !has_loads && CALLBACK.get().is_none() {
        return;
    }
    let load_lock = (&raw const PENDING).addr();
    monitor::enter(load_lock);
    let _unlock = Finally(|| _ = monitor::exit(load_lock));
    if has_loads {
        call_loads(&arrivals, rules);
    }
    for arrival in
        arrivals.iter().filter(is_class).chain(arrivals.iter().filter(|it| !is_class(it)))
    {
        let Some(callback) = CALLBACK.get() else { break };
        callback(arrival.class, arrival.category.map_or(0, |(_, address)| address));
    }
}

fn call_loads(arrivals: &[Arrival], rules: &LoadingRules) {
    let mut pending = PENDING.lock();
    arrivals
        .iter()
        .filter(|arrival| arrival.load.is_some())
        .for_each(|&arrival| pending.add(arrival));
    let was_running = std::mem::replace(&mut pending.is_running, true);
    drop(pending);
    let _done = Finally(|| PENDING.lock().is_running = was_running);
    if rules.defers_nested_loads && was_running {
        return;
    }
    let token = rules.loads_in_pool.then(pool::push);
    // SAFETY: the token came from `push`.
    let _pop = Finally(|| token.into_iter().for_each(|token| unsafe { pool::pop(token) }));
    for Arrival { class, category, load, .. } in std::iter::from_fn(|| PENDING.lock().next()) {
        debug_assert!(class.has(flag::LINKED));
        match category {
            Some((name, _)) => log_if!(PrintLoadMethods, "calling +[{class}({name}) load]"),
            None => log_if!(PrintLoadMethods, "calling +[{class} load]"),
        }
        load.map(|load| send::call(load, class.realized().into(), Known::Load));
    }
}

/// In a forked child, the thread that was running `+load` methods may be gone.
pub extern "C" fn repair_after_fork() {
    PENDING.lock().is_running = false;
}
