//! Live objects and freed ones, for finding leaks and uses after free.

use super::heading;
use super::text::{counted, sorted};
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Name, Object, Registry, flag};
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::options::Switch;

/// The class of each object, by address. A class is recorded by its interned name, since the
/// program may dispose of it before the report is written.
struct Census {
    live: Map<usize, Name>,
    zombies: Map<usize, Name>,
    /// The root classes whose instances have been seen. A program has very few.
    roots: Vec<Name>,
}

static CENSUS: Locked<Census> =
    Locked::new(Rank::Reports, Census { live: map::new(), zombies: map::new(), roots: Vec::new() });

#[inline]
pub fn are_watched() -> bool {
    Switch::any_is_on(const { Switch::set(&[Switch::Leaks, Switch::Zombies]) })
}

#[cold]
pub fn note_birth(object: Object, class: Class) {
    let (name, root) = (Name::new(class.name()), Name::new(class.root().name()));
    let mut census = CENSUS.lock();
    census.live.insert(object.address(), name);
    if !census.roots.contains(&root) {
        census.roots.push(root);
    }
}

/// Returns true if the object has become a zombie, whose memory must be kept.
#[cold]
pub fn note_death(object: Object) -> bool {
    let is_kept = Switch::Zombies.is_on();
    let class = Name::new(object.class().name());
    note_free(object);
    if is_kept {
        CENSUS.lock().zombies.insert(object.address(), class);
        // Changing the class may take locks that come before the census's in the order.
        object.replace_class(Some(BuiltIn::Zombie.class()));
    }
    is_kept
}

/// The object is freed, whether or not zombies are on.
#[cold]
pub fn note_free(object: Object) {
    map::remove(&mut CENSUS.lock().live, &object.address());
}

#[cold]
pub fn stop_at_zombie(object: Object, name: Name) -> ! {
    let class = CENSUS.lock().zombies.get(&object.address()).copied();
    let class = class.map_or("?".into(), |class| class.to_string());
    log!("-[{class} {name}]: message sent to deallocated instance {:#x}", object.address());
    crate::sys::log::backtrace();
    std::process::abort()
}

/// A sorted list serves as the table, since each new type of map adds 2 KB to the library.
fn count_by_class(objects: &Map<usize, Name>) -> Vec<(Name, u64)> {
    let mut counts: Vec<(Name, u64)> = Vec::new();
    for &class in objects.values() {
        let place = counts.partition_point(|(other, _)| other.key() < class.key());
        match counts.get_mut(place).filter(|(other, _)| *other == class) {
            Some((_, count)) => *count += 1,
            None => counts.insert(place, (class, 1)),
        }
    }
    counts
}

pub(super) fn summary() -> String {
    if !are_watched() {
        return String::new();
    }
    let is_used_root = |class: &Class| {
        class.superclass().is_none()
            && class.has(flag::INITIALIZED)
            && class.abi().rules().is_some()
    };
    let classes = Registry::lock().named_classes();
    let roots = classes.into_iter().filter(is_used_root).map(|root| Name::new(root.name()));
    let roots: Vec<_> = roots.collect();
    let census = CENSUS.lock();
    let mut text = String::new();
    if Switch::Leaks.is_on() && !census.roots.is_empty() {
        let counts = count_by_class(&census.live);
        let objects = counted(census.live.len() as u64, "object");
        text = heading(format_args!("{objects} alive at exit"));
        for row in sorted(&mut counts.iter().map(|&(class, count)| (count, class.to_string()))) {
            append!(text, "{:>12}  {}\n", row.count(), row.name);
        }
    }
    let why = "the runtime sees only those that it allocates, or that pass through object_setClass";
    if census.roots.is_empty() {
        return text + &heading(format_args!("no objects were seen: {why}"));
    }
    for root in roots.iter().filter(|root| !census.roots.contains(root)) {
        text += &heading(format_args!("no objects of root class {root} were seen: {why}"));
    }
    text
}
