//! Protocols. Each image has its own copy of those that it uses. The first copy of a name to be
//! registered is canonical, and stands for all the others.

use super::built_in::BuiltIn;
use super::dialect::Dialect;
use super::members::{Property, PropertyRecord};
use super::object::Object;
use super::selector::{Name, Names, keep_text};
use crate::abi::{DescriptionSpec, Lazy, ProtocolWords, RawProtocol, Rules, unlinked};
use crate::sys::map::{self, Map, Set};
use crate::sys::text::{Str, Text};
use std::sync::atomic::Ordering::Release;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Protocol(pub &'static ProtocolWords);

by_address!(Protocol);

impl Protocol {
    /// The object, if it is a protocol.
    pub fn of(object: Object) -> Option<Self> {
        let is_protocol = [BuiltIn::Protocol, BuiltIn::GnuProtocol]
            .map(BuiltIn::class)
            .contains(&object.try_class()?);
        // SAFETY: instances of those classes start with these words, and are never freed.
        is_protocol.then(|| Self(unsafe { &*(object.address() as *const ProtocolWords) }))
    }

    pub fn name(self) -> Text {
        self.0.name
    }

    pub fn address(self) -> usize {
        std::ptr::from_ref(self.0).expose_provenance()
    }
}

/// A method that a protocol declares.
#[derive(Clone, Copy)]
pub struct Description {
    pub name: Name,
    pub types: Option<Text>,
    /// The types with the classes of objects, where the compiler recorded them.
    pub extended_types: Option<Text>,
}

/// What a protocol declares. The arrays are indexed by `member_kind`.
#[derive(Default)]
pub struct Contents {
    pub adopted: Vec<Protocol>,
    pub methods: [Vec<Description>; 4],
    pub properties: [Vec<Property>; 4],
    /// Whether some class's set of conformances was worked out from `adopted`.
    is_relied_on: bool,
}

impl Contents {
    pub fn add_method(&mut self, kind: usize, name: Name, types: Option<Str>) {
        let types = types.map(keep_text);
        self.methods[kind].push(Description { name, types, extended_types: types });
    }

    pub fn add_property(&mut self, kind: usize, name: Str, attributes: Str) {
        self.properties[kind].push(Box::leak(Box::new(PropertyRecord::copying(name, attributes))));
    }
}

/// The protocols that one class adopts itself.
pub(super) struct AdoptedProtocols {
    pub direct: Vec<Protocol>,
    /// The names of the first `summarized` of `direct`, and of all that those adopt in turn.
    conformances: Set<Text>,
    summarized: usize,
    /// The table's version when `conformances` was started.
    version: usize,
}

impl From<Vec<Protocol>> for AdoptedProtocols {
    fn from(direct: Vec<Protocol>) -> Self {
        Self { direct, conformances: map::new_set(), summarized: 0, version: 0 }
    }
}

struct Entry {
    canonical: Protocol,
    /// The copy to read the contents from, with the rules of its image.
    source: Option<(RawProtocol, &'static Rules)>,
    /// clang emits an empty copy of a protocol that a source file has only forward-declared.
    may_be_blank: bool,
    contents: Option<Box<Contents>>,
}

pub(super) struct ProtocolTable {
    by_name: Map<Text, Entry>,
    /// Those that are allocated and not yet registered.
    unfinished: Map<Protocol, Contents>,
    /// GCC's ABI does not list the protocols that classes and categories merely adopt. These
    /// lists are where to find them, should a program ask for one by name.
    unregistered_lists: Vec<(Lazy<Vec<RawProtocol>>, &'static Rules)>,
    /// The runtime's own `NSObject` protocol, until it is registered.
    built_in: Option<(RawProtocol, &'static Rules)>,
    /// Registered protocols whose contents, and so whose adopted protocols, may not have been read.
    unread: Vec<Protocol>,
    /// The methods with typed selectors that have been read since this list was last taken.
    pub typed_descriptions: Vec<Description>,
    /// Changes whenever a protocol that a class relies on may come to adopt more.
    version: usize,
}

fn is_blank(raw: RawProtocol) -> bool {
    let members = raw.members.read();
    members.methods.iter().all(Vec::is_empty)
        && members.properties.iter().all(Vec::is_empty)
        && raw.adopted.read().is_empty()
}

fn make_object(words: &ProtocolWords, rules: &'static Rules) {
    let is_ns_object = rules.process.uses_built_in_foundation;
    let class = if is_ns_object { BuiltIn::Protocol } else { BuiltIn::GnuProtocol };
    words.isa.store(class.class().address(), Release);
}

impl ProtocolTable {
    pub const fn new() -> Self {
        Self {
            by_name: map::new(),
            unfinished: map::new(),
            unregistered_lists: Vec::new(),
            built_in: None,
            unread: Vec::new(),
            typed_descriptions: Vec::new(),
            version: 0,
        }
    }

    /// Makes an image's copy an object, and returns the canonical protocol.
    pub fn register(&mut self, raw: RawProtocol, rules: &'static Rules) -> Protocol {
        make_object(raw.words, rules);
        let (copy, source) = (Protocol(raw.words), Some((raw, rules)));
        let entry = self.by_name.entry(raw.words.name).or_insert_with(|| {
            log_if!(PrintProtocolSetup, "registering protocol {}", raw.words.name);
            self.unread.push(copy);
            Entry { canonical: copy, source, may_be_blank: true, contents: None }
        });
        let is_other = |(first, _): &(RawProtocol, _)| Protocol(first.words) != copy;
        if let Some((first, _)) = entry.source.filter(|it| entry.may_be_blank && is_other(it)) {
            entry.may_be_blank = is_blank(first);
            if entry.may_be_blank {
                entry.source = source;
                self.version += usize::from(entry.contents.take().is_some());
                self.unread.push(copy);
            }
        }
        entry.canonical
    }

    pub fn register_list(
        &mut self,
        list: Lazy<Vec<RawProtocol>>,
        rules: &'static Rules,
    ) -> Vec<Protocol> {
        list.read().into_iter().map(|raw| self.register(raw, rules)).collect()
    }

    /// The protocol gives way to any image's protocol of that name.
    pub fn offer_built_in(&mut self, raw: RawProtocol, rules: &'static Rules) {
        make_object(raw.words, rules);
        self.built_in = Some((raw, rules));
    }

    pub fn register_list_later(&mut self, list: Lazy<Vec<RawProtocol>>, rules: &'static Rules) {
        if !list.is_absent() {
            self.unregistered_lists.push((list, rules));
        }
    }

    /// Registers every protocol that a class, a category or another protocol adopts.
    pub fn register_all(&mut self) {
        for (list, rules) in std::mem::take(&mut self.unregistered_lists) {
            self.register_list(list, rules);
        }
        let is_shown = |_: &mut _| Dialect::of_caller().shows_built_in_foundation();
        if let Some((raw, rules)) = self.built_in.take_if(is_shown) {
            self.register(raw, rules);
        }
        while let Some(protocol) = self.unread.pop() {
            self.contents(protocol);
        }
    }

    fn registered(&self, name: Str) -> Option<Protocol> {
        let by_name: &Map<Str, Entry> = &self.by_name;
        Some(by_name.get(&name)?.canonical)
    }

    pub fn find(&mut self, name: Str) -> Option<Protocol> {
        self.registered(name).or_else(|| {
            self.register_all();
            self.registered(name)
        })
    }

    pub fn all(&mut self) -> Vec<Protocol> {
        self.register_all();
        self.by_name.values().map(|entry| entry.canonical).collect()
    }

    #[inline(never)]
    pub fn contents(&mut self, protocol: Protocol) -> &mut Contents {
        if self.unfinished.contains_key(&protocol) {
            return self.unfinished.get_mut(&protocol).expect("it was just found");
        }
        let name = protocol.name();
        if self.find(name).is_none() {
            let cause = unlinked::cause(name.as_ptr().addr(), "it is not a protocol");
            fatal!("protocol {name} was never registered: {cause}");
        }
        let entry = &self.by_name[&name];
        let unread = entry.source.filter(|_| entry.contents.is_none());
        let read = unread.map(|(raw, rules)| Box::new(self.read_contents(raw, rules)));
        let contents = &mut self.by_name.get_mut(&name).expect("it was just found").contents;
        contents.get_or_insert_with(|| read.expect("a protocol has contents or a source"))
    }

    fn read_contents(&mut self, raw: RawProtocol, rules: &'static Rules) -> Contents {
        let spec = raw.members.read();
        let methods: [Vec<_>; 4] = spec.methods.map(|list| {
            let mut names = Names::lock();
            let describe = |it: DescriptionSpec| Description {
                name: names.of_spec(it.selector),
                types: it.types,
                extended_types: it.extended_types.or(it.types),
            };
            list.into_iter().map(describe).collect()
        });
        if rules.class.has_typed_selectors {
            self.typed_descriptions.extend(methods.iter().flatten());
        }
        let keep = |spec| &*Box::leak(Box::new(PropertyRecord::from(spec)));
        let properties = spec.properties.map(|list| list.into_iter().map(keep).collect());
        let adopted = self.register_list(raw.adopted, rules);
        Contents { adopted, methods, properties, is_relied_on: false }
    }

    /// The protocols, then each that they adopt, directly or not.
    pub fn with_adopted(&mut self, mut protocols: Vec<Protocol>) -> Vec<Protocol> {
        let (mut next, mut seen) = (0, map::new_set());
        while let Some(&protocol) = protocols.get(next) {
            let adopted = &self.contents(protocol).adopted;
            protocols.extend(adopted.iter().filter(|&&adopted| seen.insert(adopted)));
            next += 1;
        }
        protocols
    }

    /// Whether `wanted` is among a class's protocols, or among those that they adopt.
    pub fn is_among(&mut self, wanted: Protocol, class: &mut AdoptedProtocols) -> bool {
        if class.version != self.version {
            class.conformances.clear();
            (class.summarized, class.version) = (0, self.version);
        }
        let mut pending = class.direct[class.summarized..].to_vec();
        class.summarized = class.direct.len();
        while let Some(protocol) = pending.pop() {
            if class.conformances.insert(protocol.name()) {
                let contents = self.contents(protocol);
                contents.is_relied_on = true;
                pending.extend(&contents.adopted);
            }
        }
        class.conformances.contains(&wanted.name())
    }

    /// Fails if the name is taken.
    pub fn allocate(&mut self, name: Str) -> Option<Protocol> {
        if self.find(name).is_some() {
            return None;
        }
        let words = Box::leak(Box::new(ProtocolWords { isa: 0.into(), name: keep_text(name) }));
        make_object(words, Dialect::of_caller().rules());
        self.unfinished.insert(Protocol(words), Contents::default());
        Some(Protocol(words))
    }

    /// The contents of a protocol that is allocated and not yet registered, for changing.
    pub fn unfinished(&mut self, protocol: Protocol) -> Option<&mut Contents> {
        let contents = self.unfinished.get_mut(&protocol)?;
        self.version += usize::from(std::mem::take(&mut contents.is_relied_on));
        Some(contents)
    }

    /// If two unfinished protocols have one name, the first to be finished keeps it.
    pub fn finish(&mut self, canonical: Protocol) {
        let name = canonical.name();
        let Some(contents) = self.unfinished.remove(&canonical) else {
            return log!(
                "objc_registerProtocol: {name} is not a protocol that awaits registration"
            );
        };
        let contents = Some(contents.into());
        let entry = Entry { canonical, source: None, may_be_blank: false, contents };
        self.by_name.entry(name).or_insert(entry);
    }
}
