//! The model of classes: plain tables, searched afresh for every answer.

use crate::objects;
use crate::pick;
use crate::runtime::{self, Handle, Imp, RUNTIME, text};
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Enough to make a cache grow twice.
pub const SELECTORS: usize = 14;
pub const MEMBER_NAMES: usize = 4;
const CLASS_NAMES: usize = 16;
const PROTOCOLS: usize = 4;
/// With this many subclasses, an edit goes by the index of cached selectors.
const MANY: usize = 65;
const WORD: usize = size_of::<usize>();

extern "C" fn answer<const N: usize>(_: Handle, _: Handle) -> usize {
    N
}

/// Each returns its own index. The first is the forwarding handler.
const IMPS: [Imp; 8] = [
    answer::<0>,
    answer::<1>,
    answer::<2>,
    answer::<3>,
    answer::<4>,
    answer::<5>,
    answer::<6>,
    answer::<7>,
];
const FORWARDED: usize = 0;

fn identify(imp: Option<Imp>) -> Option<usize> {
    imp.map(|imp| imp(0, 0))
}

/// A class or its metaclass, and a selector.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    class: Index,
    is_meta: bool,
    selector: usize,
}

#[derive(Clone, Debug)]
pub enum Step {
    AllocateRoot { name: usize, under_nsobject: bool },
    Allocate { name: usize, superclass: Index },
    AllocateMany(Index),
    Register(Index),
    Dispose(Index),
    SetSuperclass(Index, Index),
    AddMethod(Slot, usize),
    ReplaceMethod(Slot, usize),
    SetImplementation(Slot, usize),
    Exchange(Slot, Slot),
    AddIvar { class: Index, name: usize, log_size: u8 },
    AddProperty { class: Index, name: usize, value: u8, replaces: bool },
    AddProtocol(Index, usize),
}

/// Mostly the same few, so that steps meet.
pub fn selector() -> impl Strategy<Value = usize> {
    prop_oneof![4 => 0..2usize, 1 => 0..SELECTORS]
}

pub fn step() -> impl Strategy<Value = Step> {
    let (index, flag, imp) = (any::<Index>, any::<bool>, || 1..IMPS.len());
    let slot = || {
        (index(), prop::bool::weighted(0.3), selector())
            .prop_map(|(class, is_meta, selector)| Slot { class, is_meta, selector })
    };
    prop_oneof![
        4 => (0..CLASS_NAMES, flag())
            .prop_map(|(name, under_nsobject)| Step::AllocateRoot { name, under_nsobject }),
        8 => (0..CLASS_NAMES, index())
            .prop_map(|(name, superclass)| Step::Allocate { name, superclass }),
        1 => index().prop_map(Step::AllocateMany),
        12 => index().prop_map(Step::Register),
        3 => index().prop_map(Step::Dispose),
        6 => (index(), index()).prop_map(|(class, above)| Step::SetSuperclass(class, above)),
        10 => (slot(), imp()).prop_map(|(slot, imp)| Step::AddMethod(slot, imp)),
        8 => (slot(), imp()).prop_map(|(slot, imp)| Step::ReplaceMethod(slot, imp)),
        12 => (slot(), imp()).prop_map(|(slot, imp)| Step::SetImplementation(slot, imp)),
        8 => (slot(), slot()).prop_map(|(first, second)| Step::Exchange(first, second)),
        10 => (index(), 0..MEMBER_NAMES, prop_oneof![Just(3), 0..5u8])
            .prop_map(|(class, name, log_size)| Step::AddIvar { class, name, log_size }),
        4 => (index(), 0..MEMBER_NAMES, any::<u8>(), flag()).prop_map(
            |(class, name, value, replaces)| Step::AddProperty { class, name, value, replaces }
        ),
        3 => (index(), 0..PROTOCOLS).prop_map(|(class, it)| Step::AddProtocol(class, it)),
    ]
}

#[derive(Clone, Copy)]
pub struct Ivar {
    pub offset: usize,
    pub size: usize,
}

/// Classes are known by the numbers in their names.
#[derive(Default)]
pub struct Class {
    pub handle: Handle,
    pub is_registered: bool,
    /// `None` for a root, and for a child of NSObject, which has none of the model's members.
    superclass: Option<usize>,
    under_nsobject: bool,
    /// Only a class that starts with no superclass in the model is given its own `-dealloc`.
    has_dealloc: bool,
    /// The bytes that its own ivars take.
    start: usize,
    end: usize,
    /// Indices into `IMPS`, by whether the method is the metaclass's and its selector.
    methods: BTreeMap<(bool, usize), usize>,
    ivars: BTreeMap<usize, Ivar>,
    properties: BTreeMap<usize, u8>,
    protocols: Vec<usize>,
}

impl Class {
    pub fn size(&self) -> usize {
        self.end.next_multiple_of(WORD)
    }

    fn side(&self, is_meta: bool) -> Handle {
        if is_meta { call!(object_getClass(self.handle)) } else { self.handle }
    }
}

/// A method's class, and its key there.
type Method = (usize, (bool, usize));

pub struct Classes {
    /// Keeps names apart from those that a failed run has left behind.
    run: usize,
    pub all: BTreeMap<usize, Class>,
    selectors: [Handle; SELECTORS],
    /// Each odd one adopts the one before it.
    protocols: [Handle; PROTOCOLS],
}

fn nsobject() -> Handle {
    let class = call!(objc_lookUpClass(c"NSObject".as_ptr()));
    assert_ne!(class, 0);
    class
}

impl Classes {
    pub fn new() -> Self {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let run = RUNS.fetch_add(1, Relaxed);
        call!(objc_setForwardHandler(IMPS[FORWARDED], None));
        let selectors = std::array::from_fn(|index| {
            call!(sel_registerName(text(format!("run{run}selector{index}")).as_ptr()))
        });
        let mut protocols = [0; PROTOCOLS];
        for index in 0..PROTOCOLS {
            let name = text(format!("Run{run}Protocol{index}"));
            protocols[index] = call!(objc_allocateProtocol(name.as_ptr()));
            if index % 2 == 1 {
                call!(protocol_addProtocol(protocols[index], protocols[index - 1]));
            }
            call!(objc_registerProtocol(protocols[index]));
        }
        Self { run, all: BTreeMap::new(), selectors, protocols }
    }

    fn name(&self, class: usize) -> CString {
        text(format!("Run{}Class{class}", self.run))
    }

    fn get_mut(&mut self, class: usize) -> &mut Class {
        self.all.get_mut(&class).unwrap()
    }

    fn ancestry(&self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(class), |class| self.all[class].superclass)
    }

    /// NSObject keeps its count where other roots do not, so no class moves between the two kinds.
    fn descends_from_nsobject(&self, class: usize) -> bool {
        self.ancestry(class).last().is_some_and(|top| self.all[&top].under_nsobject)
    }

    fn superclass_handle(&self, class: &Class) -> Handle {
        match class.superclass {
            Some(superclass) => self.all[&superclass].handle,
            None if class.under_nsobject => nsobject(),
            None => 0,
        }
    }

    fn is_leaf(&self, class: usize) -> bool {
        self.all.values().all(|other| other.superclass != Some(class))
    }

    /// A root's metaclass inherits from the root itself.
    fn method(&self, class: usize, is_meta: bool, selector: usize) -> Option<Method> {
        let root = self.ancestry(class).last().filter(|&top| !self.descends_from_nsobject(top));
        let chain = self.ancestry(class).map(|owner| (owner, (is_meta, selector)));
        chain
            .chain(root.map(|root| (root, (false, selector))))
            .find(|(owner, key)| self.all[owner].methods.contains_key(key))
    }

    fn imp(&self, (owner, key): Method) -> usize {
        self.all[&owner].methods[&key]
    }

    fn set_imp(&mut self, (owner, key): Method, imp: usize) -> Option<usize> {
        self.get_mut(owner).methods.insert(key, imp)
    }

    pub fn ivar(&self, class: usize, name: usize) -> Option<Ivar> {
        self.ancestry(class).find_map(|owner| self.all[&owner].ivars.get(&name).copied())
    }

    fn property(&self, class: usize, name: usize) -> Option<u8> {
        self.ancestry(class).find_map(|owner| self.all[&owner].properties.get(&name).copied())
    }

    /// With no compiled code loaded the dialect is GCC's, in which superclasses do not count.
    fn conforms(&self, class: usize, protocol: usize) -> bool {
        self.all[&class].protocols.iter().any(|&own| own == protocol || own == protocol | 1)
    }

    fn any(&self, index: Index) -> Option<usize> {
        pick(index, &self.all, |_, _| true)
    }

    pub fn registered(&self, index: Index) -> Option<usize> {
        pick(index, &self.all, |_, class| class.is_registered)
    }

    /// The method that a slot has or inherits, as the model and the runtime find it.
    fn find(&self, Slot { class, is_meta, selector }: Slot) -> Option<(Method, Handle)> {
        let class =
            pick(class, &self.all, |class, _| self.method(class, is_meta, selector).is_some())?;
        let side = self.all[&class].side(is_meta);
        let handle = call!(class_getInstanceMethod(side, self.selectors[selector]));
        Some((self.method(class, is_meta, selector)?, handle))
    }

    fn allocate(&mut self, name: usize, superclass: Option<usize>, under_nsobject: bool) -> bool {
        let above = superclass.map(|superclass| &self.all[&superclass]);
        let is_allowed = !self.all.contains_key(&name) && above.is_none_or(|it| it.is_registered);
        let end = above.map_or(WORD, Class::size);
        let mut class = Class { superclass, under_nsobject, start: end, end, ..Class::default() };
        let above = self.superclass_handle(&class);
        class.handle = call!(objc_allocateClassPair(above, self.name(name).as_ptr(), 0));
        assert_eq!(class.handle != 0, is_allowed);
        // A subclass starts with no methods, so that it borrows its superclass's cache.
        class.has_dealloc = superclass.is_none();
        if is_allowed && class.has_dealloc {
            let dealloc = call!(sel_registerName(c"dealloc".as_ptr()));
            let types = c"v@:".as_ptr();
            assert!(call!(class_addMethod(class.handle, dealloc, objects::dealloc, types)));
        }
        if is_allowed {
            self.all.insert(name, class);
        }
        is_allowed
    }

    fn register(&mut self, class: usize) {
        call!(objc_registerClassPair(self.all[&class].handle));
        self.get_mut(class).is_registered = true;
    }

    fn dispose(&mut self, class: usize) {
        call!(objc_disposeClassPair(self.all.remove(&class).unwrap().handle));
        assert_eq!(call!(objc_lookUpClass(self.name(class).as_ptr())), 0);
    }

    pub fn apply(&mut self, step: Step, has_instances: impl Fn(usize) -> bool) -> Option<()> {
        let types = c"Q@:".as_ptr();
        match step {
            Step::AllocateRoot { name, under_nsobject } => {
                self.allocate(name, None, under_nsobject);
            }
            Step::Allocate { name, superclass } => {
                self.allocate(name, Some(self.any(superclass)?), false);
            }
            Step::AllocateMany(superclass) => {
                let superclass = self.registered(superclass)?;
                for name in CLASS_NAMES..CLASS_NAMES + MANY {
                    if self.allocate(name, Some(superclass), false) {
                        self.register(name);
                    }
                }
            }
            Step::Register(class) => {
                self.register(pick(class, &self.all, |_, class| !class.is_registered)?);
            }
            Step::Dispose(class) => {
                let is_unused = |class, _: &_| self.is_leaf(class) && !has_instances(class);
                self.dispose(pick(class, &self.all, is_unused)?);
            }
            Step::SetSuperclass(class, superclass) => {
                let class = self.registered(class)?;
                let superclass = pick(superclass, &self.all, |name, above| {
                    above.is_registered
                        && above.size() <= self.all[&class].start
                        && self.descends_from_nsobject(name) == self.descends_from_nsobject(class)
                        && self.ancestry(name).all(|ancestor| ancestor != class)
                })?;
                let (own, above) = (&self.all[&class], &self.all[&superclass]);
                let old = call!(class_setSuperclass(own.handle, above.handle));
                assert_eq!(old, self.superclass_handle(own));
                self.get_mut(class).superclass = Some(superclass);
            }
            Step::AddMethod(Slot { class, is_meta, selector }, imp) => {
                let (class, name) = (self.any(class)?, self.selectors[selector]);
                let class = self.get_mut(class);
                let is_added = call!(class_addMethod(class.side(is_meta), name, IMPS[imp], types));
                assert_eq!(is_added, !class.methods.contains_key(&(is_meta, selector)));
                class.methods.entry((is_meta, selector)).or_insert(imp);
            }
            Step::ReplaceMethod(Slot { class, is_meta, selector }, imp) => {
                let (class, name) = (self.any(class)?, self.selectors[selector]);
                let side = self.all[&class].side(is_meta);
                let old = call!(class_replaceMethod(side, name, IMPS[imp], types));
                assert_eq!(identify(old), self.set_imp((class, (is_meta, selector)), imp));
            }
            Step::SetImplementation(slot, imp) => {
                let (method, handle) = self.find(slot)?;
                let old = call!(method_setImplementation(handle, IMPS[imp]));
                assert_eq!(identify(old), self.set_imp(method, imp));
            }
            Step::Exchange(first, second) => {
                let (first, second) = (self.find(first)?, self.find(second)?);
                call!(method_exchangeImplementations(first.1, second.1));
                let displaced = self.set_imp(first.0, self.imp(second.0)).unwrap();
                self.set_imp(second.0, displaced);
            }
            Step::AddIvar { class, name, log_size } => {
                let open = pick(class, &self.all, |_, class| !class.is_registered);
                let class = self.get_mut(open.or(self.any(class))?);
                let (c_name, size) = (text(name), 1 << log_size);
                let types = [c"c", c"s", c"i", c"@", c"D"][usize::from(log_size)].as_ptr();
                let is_added =
                    call!(class_addIvar(class.handle, c_name.as_ptr(), size, log_size, types));
                assert_eq!(is_added, !class.is_registered && !class.ivars.contains_key(&name));
                if is_added {
                    let offset = class.end.next_multiple_of(size);
                    class.ivars.insert(name, Ivar { offset, size });
                    class.end = offset + size;
                }
            }
            Step::AddProperty { class, name, value, replaces } => {
                let (class, c_name, c_value) = (self.any(class)?, text(name), text(value));
                let (handle, attribute) =
                    (self.all[&class].handle, [c"V".as_ptr(), c_value.as_ptr()]);
                let is_new = self.property(class, name).is_none();
                if replaces {
                    call!(class_replaceProperty(handle, c_name.as_ptr(), &attribute, 1));
                } else {
                    let is_added = call!(class_addProperty(handle, c_name.as_ptr(), &attribute, 1));
                    assert_eq!(is_added, is_new);
                }
                if replaces || is_new {
                    self.get_mut(class).properties.insert(name, value);
                }
            }
            Step::AddProtocol(class, protocol) => {
                let class = self.any(class)?;
                let is_added =
                    call!(class_addProtocol(self.all[&class].handle, self.protocols[protocol]));
                assert_eq!(is_added, !self.conforms(class, protocol));
                self.get_mut(class).protocols.extend(is_added.then_some(protocol));
            }
        }
        Some(())
    }

    /// Sends by both routes. Which goes first, and so meets a cold cache, varies with the class.
    pub fn send_to(&self, receiver: Handle, class: usize, is_meta: bool, selector: usize) {
        let expected = self.method(class, is_meta, selector).map_or(FORWARDED, |it| self.imp(it));
        let name = self.selectors[selector];
        for route in class..class + 2 {
            let imp = match route % 2 {
                0 => RUNTIME.objc_msgSend,
                _ => call!(objc_msg_lookup(receiver, name)),
            };
            assert_eq!(imp(receiver, name), expected, "class {class}, selector {selector}");
        }
    }

    pub fn send(&self, selector: usize) {
        for (&name, class) in &self.all {
            if class.is_registered {
                self.send_to(class.handle, name, true, selector);
            }
            for is_meta in [false, true] {
                let expected = self.method(name, is_meta, selector).map(|it| self.imp(it));
                let (side, selector) = (class.side(is_meta), self.selectors[selector]);
                assert_eq!(call!(class_respondsToSelector(side, selector)), expected.is_some());
                let method = call!(class_getInstanceMethod(side, selector));
                assert_eq!(identify(call!(method_getImplementation(method))), expected);
            }
        }
    }

    pub fn audit(&self) {
        for (&name, class) in &self.all {
            let handle = class.handle;
            let found = call!(objc_lookUpClass(self.name(name).as_ptr()));
            assert_eq!(found, if class.is_registered { handle } else { 0 });
            assert_eq!(call!(class_getSuperclass(handle)), self.superclass_handle(class));
            assert_eq!(call!(class_getInstanceSize(handle)), class.size());

            let count = |copy, side| runtime::list(copy, side).len();
            for is_meta in [false, true] {
                let own = class.methods.keys().filter(|key| key.0 == is_meta).count();
                let dealloc = usize::from(!is_meta && class.has_dealloc);
                assert_eq!(count(RUNTIME.class_copyMethodList, class.side(is_meta)), own + dealloc);
            }
            assert_eq!(count(RUNTIME.class_copyIvarList, handle), class.ivars.len());
            assert_eq!(count(RUNTIME.class_copyPropertyList, handle), class.properties.len());
            let adopted: Vec<_> = class.protocols.iter().map(|&it| self.protocols[it]).collect();
            assert_eq!(runtime::list(RUNTIME.class_copyProtocolList, handle), adopted);

            for member in 0..MEMBER_NAMES {
                let ivar = call!(class_getInstanceVariable(handle, text(member).as_ptr()));
                let offset = (ivar != 0).then(|| call!(ivar_getOffset(ivar)));
                assert_eq!(offset, self.ivar(name, member).map(|ivar| ivar.offset));
                let property = call!(class_getProperty(handle, text(member).as_ptr()));
                let expected = self.property(name, member).map(|value| format!("V{value}"));
                assert_eq!(runtime::attributes(property), expected);
            }
            for (index, &protocol) in self.protocols.iter().enumerate() {
                let conforms = call!(class_conformsToProtocol(handle, protocol));
                assert_eq!(conforms, self.conforms(name, index));
            }
        }
    }

    pub fn dispose_all(mut self) {
        while let Some(leaf) = self.all.keys().copied().find(|&class| self.is_leaf(class)) {
            self.dispose(leaf);
        }
    }
}
