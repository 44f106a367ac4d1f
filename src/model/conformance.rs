//! The protocols that classes adopt, and the rest of the runtime's way to the protocol table.

use super::class::Class;
use super::protocol::{AdoptedProtocols, Contents, Protocol};
use super::registry::Registry;
use crate::abi::{CategorySpec, Lazy, RawProtocol, Rules};
use crate::sys::text::Str;

impl Registry {
    /// A metaclass answers for its class.
    fn adopted(&mut self, class: Class) -> &mut Option<AdoptedProtocols> {
        if self.reflection(class).protocols.is_none() {
            let (class, mut protocols) = (class.non_meta(), Vec::new());
            for members in self.declarations(class) {
                protocols
                    .extend(self.protocols.register_list(members.protocols, class.own_rules()));
            }
            self.reflection(class).protocols = Some(protocols.into());
        }
        &mut self.reflection(class).protocols
    }

    fn adopted_list(&mut self, class: Class) -> &mut Vec<Protocol> {
        &mut self.adopted(class).as_mut().expect("they have been read").direct
    }

    /// Those that the class itself adopts.
    pub fn adopted_protocols(&mut self, class: Class) -> &[Protocol] {
        self.adopted_list(class)
    }

    pub fn conforms(&mut self, class: Class, protocol: Protocol, inherit: bool) -> bool {
        self.realize(class);
        class.ancestry().take(if inherit { usize::MAX } else { 1 }).any(|class| {
            let mut adopted = self.adopted(class).take().expect("they have been read");
            let conforms = self.protocols.is_among(protocol, &mut adopted);
            self.reflection(class).protocols = Some(adopted);
            conforms
        })
    }

    /// Fails if the class conforms already.
    pub fn adopt_protocol(&mut self, class: Class, protocol: Protocol) -> bool {
        let is_new = !self.conforms(class, protocol, false);
        self.adopted_list(class).extend(is_new.then_some(protocol));
        is_new
    }

    /// Brings a list that has already been read up to date.
    pub(super) fn add_category_protocols(&mut self, class: Class, category: &CategorySpec) {
        let has_been_read =
            self.data(class).reflection.as_ref().is_some_and(|it| it.protocols.is_some());
        let list = category.instance.protocols;
        if has_been_read && !list.is_absent() {
            let mut protocols = self.protocols.register_list(list, class.own_rules());
            protocols.extend(self.adopted_protocols(class));
            *self.adopted(class) = Some(protocols.into());
        }
    }

    /// Makes an image's copy an object, and returns the canonical protocol of its name.
    pub fn register_protocol(&mut self, raw: RawProtocol, rules: &'static Rules) -> Protocol {
        self.protocols.register(raw, rules)
    }

    /// For the runtime's own protocol, which gives way to any image's protocol of that name.
    pub fn offer_protocol(&mut self, raw: RawProtocol, rules: &'static Rules) {
        self.protocols.offer_built_in(raw, rules);
    }

    /// For the protocols of a class or a category whose image does not otherwise list them.
    pub fn note_adopted_protocols(&mut self, list: Lazy<Vec<RawProtocol>>, rules: &'static Rules) {
        self.protocols.register_list_later(list, rules);
    }

    pub fn protocol(&mut self, name: Str) -> Option<Protocol> {
        self.protocols.find(name)
    }

    pub fn all_protocols(&mut self) -> Vec<Protocol> {
        self.protocols.all()
    }

    pub fn contents(&mut self, protocol: Protocol) -> &Contents {
        self.protocols.contents(protocol)
    }

    /// The protocols, then each that they adopt, directly or not.
    pub fn closure(&mut self, protocols: Vec<Protocol>) -> Vec<Protocol> {
        self.protocols.with_adopted(protocols)
    }

    pub fn any_conforms(&mut self, protocols: Vec<Protocol>, wanted: Protocol) -> bool {
        self.closure(protocols).iter().any(|protocol| protocol.name() == wanted.name())
    }

    /// Fails if the name is taken.
    pub fn allocate_protocol(&mut self, name: Str) -> Option<Protocol> {
        self.protocols.allocate(name)
    }

    /// The contents of a protocol that is allocated and not yet registered.
    pub fn unfinished_protocol(&mut self, protocol: Protocol) -> Option<&mut Contents> {
        self.protocols.unfinished(protocol)
    }

    pub fn finish_protocol(&mut self, protocol: Protocol) {
        self.protocols.finish(protocol);
    }
}
