//! Finding a method, with the resolvers' help, and caching the answer.
//!
//! A resolver is user code, so the class lock is dropped for it and the search then starts again.

use super::{hooks, initialize, send};
use crate::abi::Imp;
use crate::model::cache::Cached;
use crate::model::{Class, Known, MayCache, Method, Name, Registry, Sel, flag};
use crate::sys::options::Switch;

#[inline(never)]
fn find_and_cache(class: Class, name: Name, caches_absence: bool) -> Option<Imp> {
    match class.cached(name.key()) {
        Cached::Found(imp) => Imp::from_address(imp),
        Cached::Absent => None,
        Cached::Unknown => {
            let mut registry = Registry::lock();
            let may_cache = MayCache { found: send::may_be_cached(), absent: caches_absence };
            registry.implementation(class, name, may_cache)
        }
    }
}

/// Whether the class has one of the methods that the runtime looks for. No resolver is asked.
#[inline]
pub fn implements(class: Class, known: Known) -> bool {
    find_and_cache(class, known.name(), true).is_some()
}

/// Where the rules always ask the resolvers, a cached absence means that they have declined.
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
    let is_missing = || again(class, selector).is_none();
    if class.is_meta() && implements(class, Known::ResolveClassMethod) {
        send::resolve_class_method(class.non_meta().into(), selector);
    }
    let asks_as_instance =
        !class.is_meta() || class.rules().class.resolves_class_methods_as_instance && is_missing();
    if asks_as_instance && implements(class.isa(), Known::ResolveInstanceMethod) {
        send::resolve_instance_method(class.into(), selector);
    }
    if Switch::PrintResolvedMethods.is_on() && !is_missing() {
        log_if!(PrintResolvedMethods, "resolved {}[{class} {}]", class.sign(), selector.name());
    }
}

/// A Foundation that sets `objc_proxy_lookup` asks the resolvers itself.
fn runtime_resolves() -> bool {
    hooks::proxy_hook().is_none()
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

/// Each step ends in a tail call of the next, so the earlier ones save no registers.
#[inline(always)]
pub fn responds(class: Class, selector: Sel) -> bool {
    #[inline(never)]
    fn try_second_bucket(class: Class, selector: Sel) -> bool {
        class.cached_in_bucket(selector, 1).is_present().unwrap_or_else(|| probe(class, selector))
    }
    #[inline(never)]
    fn probe(class: Class, selector: Sel) -> bool {
        match class.cached(selector.key()) {
            Cached::Unknown => search(class, selector),
            cached => cached != Cached::Absent,
        }
    }
    #[inline(never)]
    fn search(class: Class, selector: Sel) -> bool {
        if class.rules().class.responding_initializes && !class.has(flag::UNFINISHED) {
            initialize::ensure(class);
        }
        find_or_resolve(class, selector, false).is_some()
    }
    let first = class.cached_in_bucket(selector, 0).is_present();
    first.unwrap_or_else(|| try_second_bucket(class, selector))
}

/// The method that a class has or inherits. No resolver is asked. Once the class is initialized,
/// asking again for a method that it has takes no lock.
#[inline]
pub fn existing_method(class: Class, name: Name) -> Option<Method> {
    #[inline(never)]
    fn search(class: Class, name: Name) -> Option<Method> {
        let may_exist = class.cached(name.key()) != Cached::Absent;
        may_exist.then(|| Registry::lock().method_for_caching(class, name))?
    }
    class.cached_method(name).or_else(|| search(class, name))
}

/// The method that a class has or inherits, or else that its resolver adds.
pub fn method(class: Class, selector: Sel) -> Option<Method> {
    let name = selector.name();
    existing_method(class, name).or_else(|| {
        let is_ready = !class.is_meta() || class.has(flag::INITIALIZED);
        (is_ready || class.rules().class.class_method_query_initializes).then_some(())?;
        find_or_resolve(class, selector, runtime_resolves())?;
        existing_method(class, name)
    })
}

/// What a send would call, which may be a function that forwards.
#[inline(always)]
pub fn implementation(class: Class, selector: Sel, has_result_buffer: bool) -> Imp {
    #[inline(never)]
    fn search(class: Class, selector: Sel, has_result_buffer: bool) -> Imp {
        (class.cached_imp(selector))
            .or_else(|| for_send(class, selector))
            .or_else(|| hooks::ask_for_imp(None, class, selector))
            .unwrap_or_else(|| hooks::trampoline(has_result_buffer))
    }
    #[inline(never)]
    fn try_second_bucket(class: Class, selector: Sel, has_result_buffer: bool) -> Imp {
        in_bucket(class, selector, 1).unwrap_or_else(|| search(class, selector, has_result_buffer))
    }
    #[inline(always)]
    fn in_bucket(class: Class, selector: Sel, steps: usize) -> Option<Imp> {
        Imp::from_address(class.cached_in_bucket(selector, steps).decode().found()?)
    }
    let first = in_bucket(class, selector, 0);
    first.unwrap_or_else(|| try_second_bucket(class, selector, has_result_buffer))
}
