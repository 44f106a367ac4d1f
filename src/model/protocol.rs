//! Protocols. Each image has its own copies; the first of a name stands for them all.

use super::built_in::BuiltIn;
use super::dialect::Dialect;
use super::property::{keep_all, new_property};
use super::{Class, Name, Names, Object, Property, World, keep_text};
use crate::abi::{CategorySpec, Lazy, ProtocolWords, RawProtocol, Rules};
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
        // SAFETY: instances of those classes start so, and are immortal.
        is_protocol.then(|| Self(unsafe { &*(object.address() as *const ProtocolWords) }))
    }

    pub fn name(self) -> Text {
        self.0.name
    }

    pub fn address(self) -> usize {
        std::ptr::from_ref(self.0).expose_provenance()
    }
}

#[derive(Clone, Copy)]
pub struct Description {
    pub name: Name,
    pub types: Option<Text>,
    /// With the classes of objects, where the compiler recorded them.
    pub extended_types: Option<Text>,
}

/// The lists are indexed by `member_kind`.
#[derive(Default)]
pub struct Contents {
    pub adopted: Vec<Protocol>,
    pub methods: [Vec<Description>; 4],
    pub properties: [Vec<Property>; 4],
}

struct Entry {
    canonical: Protocol,
    /// The copy to read the contents from, with the rules of its image.
    source: Option<(RawProtocol, &'static Rules)>,
    /// clang emits an empty copy of a protocol that it has only heard of.
    may_be_blank: bool,
    contents: Option<Box<Contents>>,
}

pub(super) struct Protocols {
    by_name: Map<Text, Entry>,
    unfinished: Map<Protocol, Contents>,
    /// GCC's ABI announces no protocol that is merely adopted, so these are read on demand.
    unannounced: Vec<(Lazy<Vec<RawProtocol>>, &'static Rules)>,
    built_in: Option<(RawProtocol, &'static Rules)>,
    /// Registered since `announce_all` last read what each adopts.
    unread: Vec<Protocol>,
}

impl Protocols {
    pub const fn new() -> Self {
        Self {
            by_name: map::new(),
            unfinished: map::new(),
            unannounced: Vec::new(),
            built_in: None,
            unread: Vec::new(),
        }
    }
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

impl World {
    /// Makes an image's copy an object, and returns the protocol that stands for it.
    pub fn register_protocol(&mut self, raw: RawProtocol, rules: &'static Rules) -> Protocol {
        make_object(raw.words, rules);
        let (canonical, source) = (Protocol(raw.words), Some((raw, rules)));
        let entry = self.protocols.by_name.entry(raw.words.name).or_insert_with(|| {
            log_if!(PrintProtocolSetup, "registering protocol {}", raw.words.name);
            self.protocols.unread.push(canonical);
            Entry { canonical, source, may_be_blank: true, contents: None }
        });
        let is_other = |(first, _): &(RawProtocol, _)| Protocol(first.words) != canonical;
        if let Some((first, _)) = entry.source.filter(|it| entry.may_be_blank && is_other(it)) {
            entry.may_be_blank = is_blank(first);
            if entry.may_be_blank {
                (entry.source, entry.contents) = (source, None);
                self.protocols.unread.push(canonical);
            }
        }
        entry.canonical
    }

    /// For one of the runtime's own, which gives way to any image's protocol of that name.
    pub fn offer_protocol(&mut self, raw: RawProtocol, rules: &'static Rules) {
        make_object(raw.words, rules);
        self.protocols.built_in = Some((raw, rules));
    }

    pub fn note_adopted_protocols(&mut self, list: Lazy<Vec<RawProtocol>>, rules: &'static Rules) {
        if !list.is_absent() {
            self.protocols.unannounced.push((list, rules));
        }
    }

    fn register_list(
        &mut self,
        list: Lazy<Vec<RawProtocol>>,
        rules: &'static Rules,
    ) -> Vec<Protocol> {
        list.read().into_iter().map(|raw| self.register_protocol(raw, rules)).collect()
    }

    /// Registers every protocol that a class, a category or another protocol adopts.
    pub(super) fn announce_all(&mut self) {
        for (list, rules) in std::mem::take(&mut self.protocols.unannounced) {
            self.register_list(list, rules);
        }
        let is_shown = |_: &mut _| Dialect::of_caller().shows_built_in_foundation();
        if let Some((raw, rules)) = self.protocols.built_in.take_if(is_shown) {
            self.register_protocol(raw, rules);
        }
        while let Some(protocol) = self.protocols.unread.pop() {
            self.contents(protocol);
        }
    }

    pub fn protocol(&mut self, name: Str) -> Option<Protocol> {
        let find = |world: &Self| {
            let hash = std::hash::BuildHasher::hash_one(&map::HASHER, name);
            Some(
                world
                    .protocols
                    .by_name
                    .raw_entry()
                    .from_hash(hash, |key| *key == name)?
                    .1
                    .canonical,
            )
        };
        find(self).or_else(|| {
            self.announce_all();
            find(self)
        })
    }

    pub fn all_protocols(&mut self) -> Vec<Protocol> {
        self.announce_all();
        self.protocols.by_name.values().map(|entry| entry.canonical).collect()
    }

    pub fn contents(&mut self, protocol: Protocol) -> &Contents {
        if self.protocols.unfinished.contains_key(&protocol) {
            return &self.protocols.unfinished[&protocol];
        }
        let name = protocol.name();
        if !self.protocols.by_name.contains_key(&name) && self.protocol(name).is_none() {
            let cause = crate::abi::unlinked::cause(name.as_ptr().addr(), "it is not a protocol");
            fatal!("protocol {name} was never registered: {cause}");
        }
        let entry = &self.protocols.by_name[&name];
        if let Some((raw, rules)) = entry.source.filter(|_| entry.contents.is_none()) {
            let contents = Some(Box::new(self.read_contents(raw, rules)));
            self.protocols.by_name.get_mut(&name).expect("it was just found").contents = contents;
        }
        self.protocols.by_name[&name].contents.as_ref().expect("they have been read")
    }

    fn read_contents(&mut self, raw: RawProtocol, rules: &'static Rules) -> Contents {
        let spec = raw.members.read();
        let methods: [Vec<_>; 4] = spec.methods.map(|list| {
            let mut names = Names::lock();
            let describe = |it: crate::abi::DescriptionSpec| Description {
                name: names.of_spec(it.selector),
                types: it.types,
                extended_types: it.extended_types.or(it.types),
            };
            list.into_iter().map(describe).collect()
        });
        if rules.class.has_typed_selectors {
            self.typed.note_descriptions(methods.iter().flatten());
        }
        let properties = spec.properties.map(|list| keep_all(list).collect());
        Contents { adopted: self.register_list(raw.adopted, rules), methods, properties }
    }

    /// The protocols, then each that they adopt.
    pub fn closure(&mut self, mut protocols: Vec<Protocol>) -> Vec<Protocol> {
        let (mut next, mut seen) = (0, Set::with_hasher(map::HASHER));
        while let Some(&protocol) = protocols.get(next) {
            for &adopted in &self.contents(protocol).adopted {
                if seen.insert(adopted) {
                    protocols.push(adopted);
                }
            }
            next += 1;
        }
        protocols
    }

    pub fn any_conforms(&mut self, protocols: Vec<Protocol>, wanted: Protocol) -> bool {
        self.closure(protocols).iter().any(|protocol| protocol.name() == wanted.name())
    }

    /// Those that the class itself adopts. A metaclass answers for its class.
    pub fn adopted_protocols(&mut self, class: Class) -> &mut Vec<Protocol> {
        if self.details(class).protocols.is_none() {
            let (class, mut protocols) = (class.instance_half(), Vec::new());
            for members in self.members(class) {
                protocols.extend(self.register_list(members.protocols, class.own_rules()));
            }
            self.details(class).protocols = Some(protocols);
        }
        self.details(class).protocols.get_or_insert_default()
    }

    pub fn conforms(&mut self, class: Class, protocol: Protocol, inherit: bool) -> bool {
        self.realize(class);
        class.ancestry().take(if inherit { usize::MAX } else { 1 }).any(|class| {
            let adopted = self.adopted_protocols(class).clone();
            self.any_conforms(adopted, protocol)
        })
    }

    /// Fails if the class conforms already.
    pub fn adopt_protocol(&mut self, class: Class, protocol: Protocol) -> bool {
        let is_new = !self.conforms(class, protocol, false);
        self.adopted_protocols(class).extend(is_new.then_some(protocol));
        is_new
    }

    /// Brings a list that has been read already up to date.
    pub(super) fn add_category_protocols(&mut self, class: Class, category: &CategorySpec) {
        if self.tables(class).details.as_ref().is_some_and(|details| details.protocols.is_some()) {
            let added = self.register_list(category.instance.protocols, class.own_rules());
            self.adopted_protocols(class).splice(..0, added);
        }
    }

    /// Fails if the name is taken.
    pub fn allocate_protocol(&mut self, name: Str) -> Option<Protocol> {
        if self.protocol(name).is_some() {
            return None;
        }
        let words = Box::leak(Box::new(ProtocolWords { isa: 0.into(), name: keep_text(name) }));
        make_object(words, Dialect::of_caller().rules());
        self.protocols.unfinished.insert(Protocol(words), Contents::default());
        Some(Protocol(words))
    }

    /// The contents of a protocol that is allocated and not yet registered.
    pub fn unfinished_protocol(&mut self, protocol: Protocol) -> Option<&mut Contents> {
        self.protocols.unfinished.get_mut(&protocol)
    }

    pub fn finish_protocol(&mut self, canonical: Protocol) {
        let Some(contents) = self.protocols.unfinished.remove(&canonical) else { return };
        let entry =
            Entry { canonical, source: None, may_be_blank: false, contents: Some(contents.into()) };
        self.protocols.by_name.entry(canonical.name()).or_insert(entry);
    }
}

impl Contents {
    pub fn add_method(&mut self, kind: usize, name: Name, types: Option<Str>) {
        let types = types.map(keep_text);
        self.methods[kind].push(Description { name, types, extended_types: types });
    }

    pub fn add_property(&mut self, kind: usize, name: Str, attributes: Str) {
        self.properties[kind].push(new_property(name, attributes));
    }
}
