//! Finding a method, with the resolvers' help, and caching the answer.

use super::forward::{self, PROXY_LOOKUP};
use super::{initialize, send};
use crate::abi::Imp;
use crate::model::cache::Cached;
use crate::model::{Class, Known, Method, Name, Sel, World, flag};
use crate::report::sends;
use crate::sys::options::Switch;

#[inline]
fn find_and_cache(class: Class, name: Name, caches_absence: bool) -> Option<Imp> {
    #[inline(never)]
    fn search(class: Class, name: Name, caches_absence: bool) -> Option<Imp> {
        let mut world = World::lock();
        let imp = world.implementation(class, name);
        if class.has(flag::INITIALIZED) && imp.map_or(caches_absence, |_| !sends::are_watched()) {
            world.fill_cache(class, name, imp);
        }
        imp
    }
    match class.cached(name.key()) {
        Cached::Found(imp) => Imp::from_address(imp),
        Cached::Absent => None,
        Cached::Unknown => search(class, name, caches_absence),
    }
}

/// Whether the class has one of the methods that the runtime looks for. No resolver is asked.
pub fn implements(class: Class, known: Known) -> bool {
    find_and_cache(class, known.name(), true).is_some()
}

/// Where the rules always ask the resolvers, a cached absence means that they have had their turn.
fn find_or_resolve(class: Class, selector: Sel, asks_resolvers: bool) -> Option<Imp> {
    let (name, always_asks) = (selector.name(), class.rules().class.always_asks_resolvers);
    if always_asks && class.cached(name.key()) == Cached::Absent {
        return None;
    }
    find_and_cache(class, name, !always_asks).or_else(|| {
        (always_asks || asks_resolvers).then(|| {
            resolve(class, selector);
            find_and_cache(class, name, true)
        })?
    })
}

/// Gives the resolvers one chance to add the method.
pub fn resolve(class: Class, selector: Sel) {
    let owner = class.instance_half();
    let is_missing = || World::lock().implementation(class, selector.name()).is_none();
    if class.is_meta() && implements(class, Known::ResolveClassMethod) {
        send::resolve_class_method(owner.into(), selector);
    }
    let asks_as_instance =
        !class.is_meta() || class.rules().class.resolves_class_methods_as_instance && is_missing();
    if asks_as_instance && implements(class.metaclass(), Known::ResolveInstanceMethod) {
        send::resolve_instance_method(class.into(), selector);
    }
    if Switch::PrintResolvedMethods.is_on() && !is_missing() {
        log_if!(PrintResolvedMethods, "resolved {}[{class} {}]", class.sign(), selector.name());
    }
}

/// A Foundation that sets `objc_proxy_lookup` asks the resolvers itself.
fn runtime_resolves() -> bool {
    PROXY_LOOKUP.get().is_none()
}

/// What a send would call, short of forwarding.
pub fn for_send(class: Class, selector: Sel) -> Option<Imp> {
    initialize::ensure(class);
    find_or_resolve(class, selector, runtime_resolves())
}

/// Looks again, after user code may have added the method.
pub fn again(class: Class, selector: Sel) -> Option<Imp> {
    find_and_cache(class, selector.name(), false)
}

#[inline]
pub fn responds(class: Class, selector: Sel) -> bool {
    #[inline(never)]
    fn search(class: Class, selector: Sel) -> bool {
        if class.rules().class.responding_initializes && !class.has(flag::UNFINISHED) {
            initialize::ensure(class);
        }
        find_or_resolve(class, selector, false).is_some()
    }
    class.cached_presence(selector.key()).unwrap_or_else(|| search(class, selector))
}

/// The method that a class has or inherits, or else that its resolver adds.
pub fn method(class: Class, selector: Sel) -> Option<Method> {
    let name = selector.name();
    let find = || Some(World::lock().method(class, name)?.0);
    find().or_else(|| {
        find_or_resolve(class, selector, runtime_resolves())?;
        find()
    })
}

/// What a send would call, which may be a function that forwards.
#[inline]
pub fn implementation(class: Class, selector: Sel, has_result_buffer: bool) -> Imp {
    #[inline(never)]
    fn search(class: Class, selector: Sel, has_result_buffer: bool) -> Imp {
        (for_send(class, selector))
            .or_else(|| forward::ask_hooks(None, class, selector))
            .unwrap_or_else(|| forward::trampoline(has_result_buffer))
    }
    class.cached_imp(selector).unwrap_or_else(|| search(class, selector, has_result_buffer))
}
