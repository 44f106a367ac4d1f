//! Realizing a class: placing its ivars, interning its selectors and giving it a record.
//!
//! Loading only names and links a class. The rest waits until something needs it, because most
//! programs use few of the classes that they load. A class is realized after its superclass.

use super::cache::Cache;
use super::class::{Class, Record, flag};
use super::derived_flags::root_rules;
use super::ivar_layout::Placement;
use super::method::{Method, Origin};
use super::registry::{ClassData, RealizedClass, Registry};
use super::selector::Names;
use super::{built_in, ivar_layout, names};
use crate::abi::native::NativeClass;
use crate::abi::{CategorySpec, Imp, MethodRecord, Methods, Rules};
use crate::sys::options::Switch;
use crate::sys::pages;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicI32, Ordering::*};

/// The version of a metaclass until one is set, which tells Apple's programs the metadata's age.
const METACLASS_VERSION: i32 = 7;

impl Registry {
    /// Realizes the class ahead of its first use.
    pub fn prepare(&mut self, class: Class) {
        self.realize(class);
    }

    #[inline]
    pub(super) fn realize(&mut self, class: Class) -> &'static Record {
        class.existing_record().unwrap_or_else(|| self.realize_with_ancestors(class))
    }

    #[cold]
    fn realize_with_ancestors(&mut self, class: Class) -> &'static Record {
        if !class.has(flag::LINKED) {
            fatal!("class {class} is used, but its superclass has not been loaded");
        }
        let mut chain = Vec::new();
        for ancestor in self.unrealized_non_meta(class).ancestry() {
            if ancestor.is_realized() {
                break;
            }
            // In a cycle, the class that is half as far along the chain comes round again.
            if chain.get(chain.len() / 2) == Some(&ancestor) {
                fatal!("class {ancestor} is its own ancestor");
            }
            chain.push(ancestor);
        }
        for class in chain.into_iter().rev() {
            let storage = self.records.uninitialized();
            self.realize_in(storage, class, None);
        }
        class.existing_record().expect("it has just been realized")
    }

    /// An unrealized metaclass does not point to its class, but has the same name.
    fn unrealized_non_meta(&self, class: Class) -> Class {
        let is_pair = |candidate: &Class| candidate.metaclass() == class;
        if !class.is_meta() {
            return class;
        }
        (names::compiled(class.name()).filter(is_pair))
            .or_else(|| built_in::all().find(is_pair))
            .or_else(|| self.compiled.iter().copied().find(is_pair))
            .expect("a linked metaclass has a class")
    }

    /// The superclass is realized. A duplicate of `original` has no metaclass of its own.
    pub(super) fn realize_in(
        &mut self,
        storage: &'static mut MaybeUninit<RealizedClass>,
        class: Class,
        original: Option<Class>,
    ) {
        log_if!(PrintClassSetup, "realizing class {class} ({})", class.abi().label());
        let (superclass, metaclass) = (class.superclass(), class.isa());
        // An ancestor may have been moved under another root since the class was linked.
        class.link(superclass);
        let relative = original.or(superclass);
        let rules = relative.map_or_else(|| root_rules(class), Class::rules);
        let own_rules = class.abi().rules().unwrap_or(rules);

        let spec = class.raw().describe();
        let inherited = superclass.map_or(Placement::ROOT, |it| self.placement(it));
        let placement = ivar_layout::place(class, &spec, inherited);
        let mut data = ClassData { data_end: placement.data_end, original, ..ClassData::default() };
        data.has_special_methods = original.is_some();
        if !class.abi().is_made_at_run_time() {
            data.sides.iter_mut().for_each(|side| side.cache = Cache::lasting(pages::allocate));
        }

        let mut add_methods = |registry: &mut Self, class: Class, methods| {
            data.add_method_list(class, registry.take_over(class, methods, own_rules));
        };
        add_methods(self, class, spec.members.methods);
        // A class made at run time starts with no methods.
        if !class.abi().is_made_at_run_time() {
            if metaclass.is_realized() {
                fatal!("class {class} was given another metaclass before its first use");
            }
            add_methods(self, metaclass, metaclass.raw().describe().members.methods);
            let categories = self.early_categories.remove(&class).unwrap_or_default();
            for category in &categories {
                add_methods(self, class, category.instance.methods);
                add_methods(self, metaclass, category.meta.methods);
            }
            categories.iter().for_each(|category| data.note_category(class, category));
        }
        data.may_share_caches = self.may_share_caches(class, &data, rules);

        let derived = self.derive_flags(class, &data);
        let meta_version = if own_rules.class.versions_metaclasses { METACLASS_VERSION } else { 0 };
        let record = Record {
            class,
            metaclass,
            root: relative.map_or(class, Class::root).address().into(),
            rules,
            sizes: [placement.size.into(), size_of::<NativeClass>().into()],
            alignment: placement.alignment.into(),
            versions: [spec.version.into(), meta_version.into()],
            structors: derived.structors.map(Into::into),
            given_name: Default::default(),
        };
        let realized = &*storage.write(RealizedClass { record, data: data.into() });
        std::ptr::from_ref(realized).expose_provenance();
        class.set_record(&realized.record, derived.flags);
        if original.is_none() {
            metaclass.set_record(&realized.record, derived.metaclass_flags);
        }
        self.add_to_tree(&realized.record);
    }

    fn placement(&self, class: Class) -> Placement {
        let data_end = self.data(class).data_end;
        Placement { size: class.instance_size(), data_end, alignment: class.alignment() }
    }

    /// Turns a compiler's list of methods into records, in place. `rules` are those of `class`.
    #[inline]
    pub(super) fn take_over(
        &mut self,
        class: Class,
        methods: Methods,
        rules: &Rules,
    ) -> &'static [MethodRecord] {
        match methods {
            _ if methods.is_empty() => &[],
            Methods::BuiltIn(_) => self.convert(class, methods, Origin::BuiltIn),
            _ if rules.class.has_typed_selectors => self.convert(class, methods, Origin::Typed),
            _ => self.convert(class, methods, Origin::Untyped),
        }
    }

    #[inline(never)]
    fn convert(&mut self, class: Class, list: Methods, origin: Origin) -> &'static [MethodRecord] {
        let mut names = Names::lock();
        // SAFETY: a class is realized once and a category is attached once, under the class lock,
        // and the loader has finished looking for `+load`.
        let list = unsafe {
            list.take_over(|spec| origin.record(names.of_spec(spec.selector), spec.types, spec.imp))
        };
        drop(names);
        self.method_lists.insert(list.as_ptr().addr(), (list, class));
        self.typed.note_list(list);
        list
    }
}

impl ClassData {
    /// The methods take precedence over those that `class` has so far.
    #[inline(never)]
    pub(super) fn add_method_list(&mut self, class: Class, list: &'static [MethodRecord]) {
        if list.is_empty() {
            return;
        }
        let methods = &mut self.sides[class.side_index()].methods;
        let mut names = list.iter().map(|record| Method(record).name());
        if Switch::PrintReplacedMethods.is_on() {
            for name in names.clone().filter(|&name| methods.find(name).is_some()) {
                let sign = class.sign();
                log_if!(PrintReplacedMethods, "a category replaces {sign}[{class} {name}]");
            }
        }
        self.has_special_methods = self.has_special_methods || names.any(|name| name.is_special());
        methods.add_list(list);
    }

    /// Keeps a category's protocols and properties, to be read if they are asked for.
    pub(super) fn note_category(&mut self, class: Class, category: &CategorySpec) {
        log_if!(PrintClassSetup, "attaching category {class}({})", category.name);
        let sides = [category.instance, category.meta];
        if sides.iter().any(|side| !side.protocols.is_absent() || !side.properties.is_absent()) {
            self.categories.push(sides);
        }
    }
}

/// What can be read of a class once it is realized. Each of these realizes it if need be, so the
/// caller must not hold the class lock unless it is realized already.
impl Class {
    /// The flags and the record, from one reading of the state word.
    #[inline(always)]
    fn realized_state(self) -> (usize, &'static Record) {
        #[cold]
        #[inline(never)]
        fn realize(class: Class) -> (usize, &'static Record) {
            let record = Registry::lock().realize(class);
            (class.flags(), record)
        }
        self.existing_state().unwrap_or_else(|| realize(self))
    }

    /// The flags, including those that are derived from the methods.
    #[inline(always)]
    pub fn all_flags(self) -> usize {
        self.realized_state().0
    }

    /// The flags, and the size and alignment of an instance.
    #[inline(always)]
    pub fn shape(self) -> (usize, usize, usize) {
        Self::shape_in(self.realized_state())
    }

    /// Like `shape`, if the class is realized already.
    #[inline(always)]
    pub fn existing_shape(self) -> Option<(usize, usize, usize)> {
        self.existing_state().map(Self::shape_in)
    }

    #[inline(always)]
    fn shape_in((flags, record): (usize, &Record)) -> (usize, usize, usize) {
        let size = record.sizes[usize::from(flags & flag::META != 0)].load(Relaxed);
        (flags, size, record.alignment.load(Relaxed))
    }

    #[inline]
    pub(super) fn record(self) -> &'static Record {
        self.realized_state().1
    }

    #[inline]
    pub fn realized(self) -> Self {
        self.record();
        self
    }

    /// The class itself, or the one whose metaclass this is.
    pub fn non_meta(self) -> Self {
        self.record().class
    }

    #[inline]
    pub fn root(self) -> Self {
        // SAFETY: the word always holds a class.
        unsafe { Self::from_word(self.record().root.load(Acquire)) }.expect("a class has a root")
    }

    /// The rules that the root class follows.
    pub fn rules(self) -> &'static Rules {
        self.root().record().rules
    }

    /// The rules that this class's own code follows.
    pub fn own_rules(self) -> &'static Rules {
        self.abi().rules().unwrap_or_else(|| self.rules())
    }

    #[inline]
    pub fn instance_size(self) -> usize {
        /// The call is in tail position, so the fast path saves no registers.
        #[cold]
        #[inline(never)]
        fn of_unrealized(class: Class) -> usize {
            class.shape().1
        }
        match self.existing_state() {
            Some((flags, record)) => {
                record.sizes[usize::from(flags & flag::META != 0)].load(Relaxed)
            }
            None => of_unrealized(self),
        }
    }

    #[inline]
    pub fn alignment(self) -> usize {
        self.record().alignment.load(Relaxed)
    }

    pub fn version(self) -> &'static AtomicI32 {
        &self.record().versions[self.side_index()]
    }

    pub fn own_constructor(self) -> Option<Imp> {
        Imp::from_address(self.record().structors[0].load(Acquire))
    }

    pub fn own_destructor(self) -> Option<Imp> {
        Imp::from_address(self.record().structors[1].load(Acquire))
    }
}
