//! Joining what a unit defines to what is loaded. Whatever lacks a class waits for it.

use super::announce::Arrival;
use crate::abi::{
    Abi, CategorySpec, ClassWords, Family, Imp, Methods, SelectorSpec, Superclass, Unit,
};
use crate::model::{Class, Names, Sel, World, dialect, flag, names};
use crate::sys::lock::{Guard, Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::text::Text;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::*};

enum Dependent {
    Class(Class, Option<Imp>),
    Category(Box<CategorySpec>, Abi, Option<Imp>),
    /// The isa words of static objects.
    Statics(&'static [&'static AtomicUsize]),
    Alias(Text),
}

#[derive(PartialEq, Eq, Hash)]
enum Awaited {
    Named(Text),
    At(Class),
}

pub(super) struct Linker {
    waiting: Map<Awaited, Vec<Dependent>>,
    gcc_classes_waiting: usize,
    /// Classes whose weakly linked superclass is not there.
    dropped: Vec<Class>,
    arrivals: Vec<Arrival>,
    /// Those of Apple-ABI images whose constructors have not run, by table.
    early_arrivals: Map<usize, Vec<Arrival>>,
}

static LINKER: Locked<Linker> = Locked::new(
    Rank::Loader,
    Linker {
        waiting: map::new(),
        gcc_classes_waiting: 0,
        dropped: Vec::new(),
        arrivals: Vec::new(),
        early_arrivals: map::new(),
    },
);

pub(super) fn lock() -> Guard<Linker> {
    LINKER.lock()
}

/// For a list that has just been read from its image.
fn find_load(methods: Methods) -> Option<Imp> {
    let is_load = |selector| match selector {
        SelectorSpec::Named(name) => name.is(c"load"),
        SelectorSpec::Record(record) => Sel(record).text().is(c"load"),
    };
    // SAFETY: the model has not been given the list yet.
    unsafe { methods.find(is_load) }
}

fn warn_of_duplicate(class: Class) {
    log_if!(
        DebugDuplicateClasses,
        "class {class} is defined twice; the first to load keeps the name"
    );
}

/// Compiled code may read such an instance's ivars before any message is sent.
fn admit_static_instances(world: &mut World, class: Class) {
    class.set(flag::IMMORTAL);
    if class.abi() != Abi::Gcc {
        world.prepare(class);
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
        let (abi, world) = (unit.abi, &mut *World::lock());
        dialect::note_code(abi);
        register_selectors(&unit);
        let family = abi.family().unwrap_or(Family::Apple);
        for &protocol in &unit.protocols {
            world.register_protocol(protocol, family);
        }
        for &(reference, protocol) in &unit.protocol_references {
            reference.store(world.register_protocol(protocol, family).address(), Relaxed);
        }

        for &(raw, superclass) in &unit.classes {
            // Interposition can put one class in the lists of two images.
            if Class(raw.words()).is_registered() {
                warn_of_duplicate(Class(raw.words()));
                continue;
            }
            let load = find_load(raw.metaclass().describe().members.methods);
            if matches!(abi, Abi::Gcc | Abi::Gnustep1) {
                world.note_adopted_protocols(raw.describe().members.protocols);
            }
            let class = Class::adopt(raw);
            self.gcc_classes_waiting += usize::from(abi == Abi::Gcc);
            match superclass {
                Superclass::Root => self.deliver(world, None, Dependent::Class(class, load)),
                Superclass::Missing => self.dropped.push(class),
                _ => self.offer(world, superclass, Dependent::Class(class, load)),
            }
        }
        for category in unit.categories {
            if abi == Abi::Gcc {
                world.note_adopted_protocols(category.instance.protocols);
            }
            let load = find_load(category.meta.methods);
            self.offer(world, category.class, Dependent::Category(Box::new(category), abi, load));
        }
        for (name, words) in unit.aliases {
            self.offer(world, Superclass::At(words), Dependent::Alias(name));
        }
        for (name, objects) in unit.statics {
            self.add_statics(world, abi, name, objects);
        }
        if !self.dropped.is_empty() {
            self.clear_dropped(unit.class_references);
        }
    }

    /// clang calls the group of its strings NXConstantString even when it means a Foundation's.
    fn add_statics(
        &mut self,
        world: &mut World,
        abi: Abi,
        name: Text,
        objects: &'static [&'static AtomicUsize],
    ) {
        let mut class = Superclass::Named(name);
        if abi == Abi::Gnustep1 && name.is(c"NXConstantString") {
            if objects.iter().all(|isa| isa.load(Relaxed) != 0) {
                return;
            }
            class = names::compiled(Text::new(c"NSConstantString"))
                .map_or(class, |it| Superclass::At(it.0));
        }
        self.offer(world, class, Dependent::Statics(objects));
    }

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

    fn offer(&mut self, world: &mut World, class: Superclass, dependent: Dependent) {
        let linked = |words: &'static ClassWords| {
            Some(Class(words)).filter(|it| it.is_registered() && it.has(flag::LINKED))
        };
        let found = match class {
            Superclass::Named(name) => names::find_for_gnu(name).ok_or(Awaited::Named(name)),
            Superclass::At(words) => linked(words).ok_or(Awaited::At(Class(words))),
            Superclass::Root | Superclass::Missing => return,
        };
        match found {
            Ok(class) => self.deliver(world, Some(class), dependent),
            Err(awaited) => self.waiting.entry(awaited).or_default().push(dependent),
        }
    }

    /// Gives a dependent its class, and so on for all that waited for the dependent.
    fn deliver(&mut self, world: &mut World, class: Option<Class>, dependent: Dependent) {
        let (mut next, mut queue) = (Some((class, dependent)), VecDeque::new());
        while let Some(delivery) = next {
            match delivery {
                (superclass, Dependent::Class(class, load)) => {
                    self.link_class(world, class, superclass, load);
                    queue.extend(self.dependents_of(class).into_iter().map(|it| (Some(class), it)));
                }
                (Some(class), Dependent::Category(category, abi, load)) => {
                    let CategorySpec { name, address, .. } = *category;
                    world.attach_category(class, *category);
                    self.arrivals.push(Arrival {
                        class,
                        category: Some((name, address)),
                        abi,
                        load,
                    });
                }
                (Some(class), Dependent::Statics(objects)) => {
                    admit_static_instances(world, class);
                    objects.iter().for_each(|isa| isa.store(class.address(), Release));
                }
                (Some(class), Dependent::Alias(name)) => _ = names::add_alias(name, class),
                (None, _) => {}
            }
            next = queue.pop_front();
        }
    }

    fn dependents_of(&mut self, class: Class) -> Vec<Dependent> {
        if self.waiting.is_empty() {
            return Vec::new();
        }
        let mut dependents =
            map::remove(&mut self.waiting, &Awaited::At(class)).unwrap_or_default();
        dependents.extend(
            map::remove(&mut self.waiting, &Awaited::Named(class.name())).into_iter().flatten(),
        );
        // Under GCC's rules, of the categories that came before their class the first wins.
        let is_gcc_category =
            |it: &mut Dependent| matches!(it, Dependent::Category(_, Abi::Gcc, _));
        let categories: Vec<_> = dependents.extract_if(.., is_gcc_category).collect();
        dependents.extend(categories.into_iter().rev());
        dependents
    }

    fn link_class(
        &mut self,
        world: &mut World,
        class: Class,
        superclass: Option<Class>,
        load: Option<Imp>,
    ) {
        let abi = class.abi();
        self.gcc_classes_waiting -= usize::from(abi == Abi::Gcc);
        class.link(superclass);
        let is_named = world.add_compiled(class).is_ok();
        if class.name().is(c"NSConstantString") {
            admit_static_instances(world, class);
        }
        // Only a realized subclass keeps its superclass from being disposed of.
        if superclass.is_some_and(|it| it.abi() == Abi::RunTime) {
            world.prepare(class);
        }
        if is_named || abi != Abi::Gcc {
            self.arrivals.push(Arrival { class, category: None, abi, load });
        }
        if !is_named {
            warn_of_duplicate(class);
        }
    }

    /// GCC's modules come one file at a time, so its `+load`s wait until no superclass is missing.
    pub fn take_arrivals(&mut self, abi: Abi) -> Vec<Arrival> {
        if abi == Abi::Gcc && self.gcc_classes_waiting != 0 {
            Vec::new()
        } else {
            std::mem::take(&mut self.arrivals)
        }
    }

    pub fn add_early(&mut self, unit: Unit, table: usize) {
        let held = self.arrivals.len();
        self.add(unit);
        self.early_arrivals.insert(table, self.arrivals.split_off(held));
    }

    pub fn take_early_arrivals(&mut self, table: usize) -> Vec<Arrival> {
        self.early_arrivals.remove(&table).unwrap_or_default()
    }
}
