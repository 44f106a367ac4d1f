//! Joins what an image or a module defines to the classes that are already loaded.
//!
//! A subclass, a category or a string literal may arrive before the class that it needs. It then
//! waits in a table until that class is linked. None of the program's code runs here.

use super::announce::Arrival;
use super::ivar_offsets::UnsetOffset;
use crate::abi::{
    CategorySpec, ClassWords, Imp, LoadingRules, Methods, SelectorSpec, Superclass, Unit,
};
use crate::foundation::STRING_CLASS;
use crate::model::{Class, Names, Registry, Sel, flag, names};
use crate::sys::lock::{Guard, Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::text::Text;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// Something that cannot be used until a certain class is linked.
enum Dependent {
    /// A subclass, with its `+load`.
    Class(Class, Option<Imp>),
    Category(Box<CategorySpec>, &'static LoadingRules, Option<Imp>),
    /// The isa words of static objects.
    Statics(&'static [&'static AtomicUsize]),
    Alias(Text),
    IvarOffset(UnsetOffset),
}

/// What has been linked, but not yet told to the program.
pub(super) struct News {
    pub arrivals: Vec<Arrival>,
    /// Pairs of classes that have one name. The first of each keeps it.
    pub duplicates: Vec<(Class, Class)>,
}

pub(super) struct Linker {
    awaiting_name: Map<Text, Vec<Dependent>>,
    awaiting_class: Map<Class, Vec<Dependent>>,
    /// The number of unlinked classes whose rules make every `+load` wait for them.
    classes_delaying_loads: usize,
    /// Classes whose weakly linked superclass is not there.
    dropped: Vec<Class>,
    arrivals: Vec<Arrival>,
    duplicates: Vec<(Class, Class)>,
    /// The arrivals of each Apple-ABI image whose constructor has not run, by its table's address.
    early_arrivals: Map<usize, Vec<Arrival>>,
}

static LINKER: Locked<Linker> = Locked::new(
    Rank::Loader,
    Linker {
        awaiting_name: map::new(),
        awaiting_class: map::new(),
        classes_delaying_loads: 0,
        dropped: Vec::new(),
        arrivals: Vec::new(),
        duplicates: Vec::new(),
        early_arrivals: map::new(),
    },
);

pub(super) fn lock() -> Guard<Linker> {
    LINKER.lock()
}

/// Finds `+load` in a list that has just been read from its image.
fn find_load(methods: Methods) -> Option<Imp> {
    let is_load = |selector| match selector {
        SelectorSpec::Named(name) => name.is(c"load"),
        SelectorSpec::Record(record) => Sel(record).text().is(c"load"),
    };
    // SAFETY: the model has not been given the list yet.
    unsafe { methods.find(is_load) }
}

/// Readies a class to have instances in an image's data, such as string literals. Compiled code
/// may read their ivars before any message is sent.
fn admit_static_instances(registry: &mut Registry, class: Class) {
    class.set(flag::IMMORTAL);
    if class.abi().rules().is_none_or(|rules| rules.loading.ivars_can_move) {
        registry.prepare(class);
    }
}

fn register_selectors(unit: &Unit) {
    Names::lock().add_table(unit.selectors);
    for reference in unit.selector_references {
        // SAFETY: the word is padding, or still the compiler's string.
        if let Some(text) = unsafe { Text::from_ptr(reference.load(Relaxed) as _) } {
            let name = Names::lock().intern(text);
            reference.store(name.selector().address(), Relaxed);
        }
    }
}

impl Linker {
    pub fn add(&mut self, unit: Unit) {
        let (rules, registry) = (unit.abi.image_rules(), &mut *Registry::lock());
        register_selectors(&unit);
        self.arrivals.reserve(unit.classes.len() + unit.categories.len());
        for &protocol in &unit.protocols {
            registry.register_protocol(protocol, rules);
        }
        for &(reference, protocol) in &unit.protocol_references {
            reference.store(registry.register_protocol(protocol, rules).address(), Relaxed);
        }

        for &(raw, superclass) in &unit.classes {
            // Interposition can put one class in the lists of two images.
            if Class(raw.words()).is_registered() {
                self.duplicates.push((Class(raw.words()), Class(raw.words())));
                continue;
            }
            let load = find_load(raw.metaclass().describe().members.methods);
            if unit.omits_adopted_protocols {
                registry.note_adopted_protocols(raw.describe().members.protocols, rules);
            }
            let class = Class::adopt(raw);
            self.classes_delaying_loads += usize::from(rules.loading.load_waits_for_superclasses);
            match superclass {
                Superclass::Root => self.deliver(registry, None, Dependent::Class(class, load)),
                Superclass::Missing => self.dropped.push(class),
                _ => self.offer(registry, superclass, Dependent::Class(class, load)),
            }
        }
        for category in unit.categories {
            if unit.omits_adopted_protocols {
                registry.note_adopted_protocols(category.instance.protocols, rules);
            }
            let load = find_load(category.meta.methods);
            self.offer(
                registry,
                category.class,
                Dependent::Category(Box::new(category), &rules.loading, load),
            );
        }
        for (name, words) in unit.aliases {
            self.offer(registry, Superclass::At(words), Dependent::Alias(name));
        }
        for (name, objects) in unit.statics {
            self.add_statics(registry, unit.misnames_string_class, name, objects);
        }
        if !self.dropped.is_empty() {
            self.clear_dropped(unit.class_references);
        }
    }

    pub fn add_ivar_offsets(&mut self, offsets: Vec<UnsetOffset>) {
        let registry = &mut *Registry::lock();
        for offset in offsets {
            self.offer(registry, Superclass::Named(offset.class), Dependent::IvarOffset(offset));
        }
    }

    /// Gives static objects their class. `is_misnamed` says that string literals are listed as
    /// `NXConstantString` even when they are a Foundation's.
    fn add_statics(
        &mut self,
        registry: &mut Registry,
        is_misnamed: bool,
        name: Text,
        objects: &'static [&'static AtomicUsize],
    ) {
        let mut class = Superclass::Named(name);
        if is_misnamed && name.is(c"NXConstantString") {
            if objects.iter().all(|isa| isa.load(Relaxed) != 0) {
                return;
            }
            class =
                names::compiled(Text::new(STRING_CLASS)).map_or(class, |it| Superclass::At(it.0));
        }
        self.offer(registry, class, Dependent::Statics(objects));
    }

    /// Makes Nil each reference to a class whose weakly linked ancestor is missing.
    fn clear_dropped(&self, references: &[AtomicUsize]) {
        // SAFETY: a reference, like the superclass word of an Apple-ABI class, is a class or null.
        let class_in = |word: &AtomicUsize| unsafe { Class::from_word(word.load(Relaxed)) };
        for reference in references {
            let ancestry =
                std::iter::successors(class_in(reference), |class| class_in(&class.0.superclass));
            if ancestry
                .take_while(|class| !class.has(flag::LINKED))
                .any(|class| self.dropped.contains(&class))
            {
                reference.store(0, Relaxed);
            }
        }
    }

    /// Gives a dependent its class now if that is linked, and otherwise when it is.
    fn offer(&mut self, registry: &mut Registry, class: Superclass, dependent: Dependent) {
        let linked = |words: &'static ClassWords| {
            Some(Class(words)).filter(|it| it.is_registered() && it.has(flag::LINKED))
        };
        let waiting = match class {
            Superclass::Named(name) => match names::find_for_gnu(name) {
                Some(class) => return self.deliver(registry, Some(class), dependent),
                None => self.awaiting_name.entry(name).or_default(),
            },
            Superclass::At(words) => match linked(words) {
                Some(class) => return self.deliver(registry, Some(class), dependent),
                None => self.awaiting_class.entry(Class(words)).or_default(),
            },
            Superclass::Root | Superclass::Missing => return,
        };
        waiting.push(dependent);
    }

    /// Gives a dependent its class. If that links a subclass, what waited for it is served too.
    fn deliver(&mut self, registry: &mut Registry, class: Option<Class>, dependent: Dependent) {
        let (mut next, mut queue) = (Some((class, dependent)), VecDeque::new());
        while let Some(delivery) = next {
            match delivery {
                (superclass, Dependent::Class(class, load)) => {
                    self.link_class(registry, class, superclass, load);
                    if let Some(dependents) = self.dependents_of(class) {
                        queue.extend(dependents.into_iter().map(|it| (Some(class), it)));
                    }
                }
                (Some(class), Dependent::Category(category, rules, load)) => {
                    let CategorySpec { name, address, .. } = *category;
                    registry.attach_category(class, *category);
                    self.arrivals.push(Arrival {
                        class,
                        category: Some((name, address)),
                        rules,
                        load,
                    });
                }
                (Some(class), Dependent::Statics(objects)) => {
                    admit_static_instances(registry, class);
                    objects.iter().for_each(|isa| isa.store(class.address(), Release));
                }
                // An alias whose name is taken has no effect, as on libobjc2.
                (Some(class), Dependent::Alias(name)) => _ = names::add_alias(name, class),
                (Some(class), Dependent::IvarOffset(offset)) => offset.fill_in(registry, class),
                (None, _) => {}
            }
            next = queue.pop_front();
        }
    }

    fn dependents_of(&mut self, class: Class) -> Option<Vec<Dependent>> {
        let mut dependents = match (
            map::remove(&mut self.awaiting_class, &class),
            map::remove(&mut self.awaiting_name, &class.name()),
        ) {
            (Some(mut by_class), Some(by_name)) => {
                by_class.extend(by_name);
                by_class
            }
            (by_class, by_name) => by_class.or(by_name)?,
        };
        // The category that is attached last wins.
        let first_wins = |dependent: &mut Dependent| match dependent {
            Dependent::Category(_, rules, _) => rules.first_early_category_wins,
            _ => false,
        };
        let categories: Vec<_> = dependents.extract_if(.., first_wins).collect();
        dependents.extend(categories.into_iter().rev());
        Some(dependents)
    }

    fn link_class(
        &mut self,
        registry: &mut Registry,
        class: Class,
        superclass: Option<Class>,
        load: Option<Imp>,
    ) {
        let rules = &class.abi().image_rules().loading;
        self.classes_delaying_loads -= usize::from(rules.load_waits_for_superclasses);
        class.link(superclass);
        let namesake = registry.add_compiled(class).err();
        if class.name().is(STRING_CLASS) {
            admit_static_instances(registry, class);
        }
        // Only a realized subclass keeps its superclass from being disposed of.
        if superclass.is_some_and(|it| it.abi().is_made_at_run_time()) {
            registry.prepare(class);
        }
        if namesake.is_none() || rules.loads_duplicate_classes {
            self.arrivals.push(Arrival { class, category: None, rules, load });
        }
        self.duplicates.extend(namesake.map(|first| (first, class)));
    }

    /// Modules come one file at a time, so under some rules `+load` must wait until no superclass
    /// is missing. The arrivals then stay for a later call.
    pub fn take_news(&mut self, rules: &LoadingRules) -> News {
        let must_wait = rules.load_waits_for_superclasses && self.classes_delaying_loads != 0;
        News {
            arrivals: if must_wait { Vec::new() } else { take(&mut self.arrivals) },
            duplicates: take(&mut self.duplicates),
        }
    }

    /// Adds an image ahead of its constructor, and sets its arrivals aside for `take_early_news`.
    pub fn add_early(&mut self, unit: Unit, table: usize) {
        let earlier = self.arrivals.len();
        self.add(unit);
        self.early_arrivals.insert(table, self.arrivals.split_off(earlier));
    }

    pub fn take_early_news(&mut self, table: usize) -> News {
        News {
            arrivals: self.early_arrivals.remove(&table).unwrap_or_default(),
            duplicates: take(&mut self.duplicates),
        }
    }
}
