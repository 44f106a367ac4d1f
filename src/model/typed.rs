//! The GNU ABIs' typed selectors, indexed by name only once a program asks.

use super::protocol::Description;
use super::{Method, Name, Names, Sel, World, keep_text};
use crate::abi::MethodRecord;
use crate::encoding::parse;
use crate::sys::map::{self, Map};
use crate::sys::text::Str;

pub(super) struct TypedIndex {
    /// One selector for each name and distinct string of types, with the next of that name.
    selectors: Vec<(Sel, Option<u32>)>,
    /// Where each name's chain starts in `selectors`.
    by_name: Map<Name, u32>,
    classes_realized: usize,
    tables_seen: Map<usize, ()>,
    /// Lists that have arrived since the last question, if there has been one.
    new_lists: Option<Vec<&'static [MethodRecord]>>,
    /// From protocols, since the last question.
    new_descriptions: Vec<Description>,
}

impl TypedIndex {
    pub const fn new() -> Self {
        Self {
            selectors: Vec::new(),
            by_name: map::new(),
            classes_realized: 0,
            tables_seen: map::new(),
            new_lists: None,
            new_descriptions: Vec::new(),
        }
    }

    pub fn note_list(&mut self, list: &'static [MethodRecord]) {
        if let Some(lists) = &mut self.new_lists {
            lists.push(list);
        }
    }

    pub fn note_descriptions<'a>(&mut self, descriptions: impl Iterator<Item = &'a Description>) {
        self.new_descriptions.extend(descriptions);
    }

    fn variants(&self, name: Name) -> impl Iterator<Item = Sel> {
        let at = |index: u32| self.selectors[index as usize];
        let first = self.by_name.get(&name).copied().map(at);
        std::iter::successors(first, move |(_, next)| next.map(at)).map(|(selector, _)| selector)
    }

    fn add(&mut self, name: Name, selector: Sel) {
        let new = self.selectors.len() as u32;
        let mut index = *self.by_name.entry(name).or_insert(new);
        while let Some((variant, next)) = self.selectors.get_mut(index as usize) {
            if variant.types() == selector.types() {
                return;
            }
            index = *next.get_or_insert(new);
        }
        self.selectors.push((selector, None));
    }
}

impl Sel {
    /// Whether the types are the same, apart from qualifiers, frame offsets and names.
    /// An untyped selector agrees with any.
    pub fn types_agree(self, other: Sel) -> bool {
        let Some((own, other)) = self.types().zip(other.types()) else { return true };
        let kinds = |types: Str| {
            let parameters = parse::signature(types.bytes()).ok()?;
            Some(parameters.into_iter().map(|parameter| parameter.kind).collect::<Vec<_>>())
        };
        own == other || kinds(own).is_some_and(|own| Some(own) == kinds(other))
    }
}

impl World {
    /// The selector with this name and these types, which is made if need be.
    pub fn typed_selector(&mut self, name: Name, types: Option<Str>) -> Sel {
        let Some(types) = types else { return name.selector() };
        let known =
            self.typed.variants(name).find(|variant| variant.types().is_some_and(|it| it == types));
        known.unwrap_or_else(|| {
            let types = keep_text(types);
            let selector = Names::lock().new_record(name, Some(types));
            self.typed.add(name, selector);
            selector
        })
    }

    /// Like `typed_selector`, but hand-written types, whose frame offsets are often wrong, find
    /// the selector that a compiler made.
    pub fn register_typed(&mut self, name: Name, types: Option<Str>) -> Sel {
        let like = types.and_then(|types| {
            self.index_everything();
            let is_like = |own: Str| {
                own == types
                    || parse::without_offsets(own.scan()).eq(parse::without_offsets(types.scan()))
            };
            self.typed.variants(name).find(|variant| variant.types().is_some_and(is_like))
        });
        like.unwrap_or_else(|| self.typed_selector(name, types))
    }

    /// A selector for each of the types that any loaded code gives this name.
    pub fn typed_selectors(&mut self, name: Str) -> Vec<Sel> {
        self.index_everything();
        let mut distinct: Vec<Sel> = Vec::new();
        for variant in Name::existing(name).into_iter().flat_map(|name| self.typed.variants(name)) {
            if !distinct.iter().any(|known| known.types_agree(variant)) {
                distinct.push(variant);
            }
        }
        distinct
    }

    fn index_everything(&mut self) {
        while let Some(&class) = self.compiled.get(self.typed.classes_realized) {
            if class.abi().image_rules().class.has_typed_selectors {
                self.realize(class);
            }
            self.typed.classes_realized += 1;
        }
        let lists = self.typed.new_lists.replace(Vec::new());
        let lists = lists.unwrap_or_else(|| self.lists.values().map(|&(list, _)| list).collect());
        for method in lists.into_iter().flatten().map(Method) {
            if let Some(selector) = method.own_typed_selector().filter(|it| it.types().is_some()) {
                self.typed.add(method.name(), selector);
            }
        }
        let mut names = Names::lock();
        for table in names.tables_beyond(self.typed.tables_seen.len()) {
            if self.typed.tables_seen.insert(table.as_ptr().addr(), ()).is_none() {
                for record in table.iter().filter(|record| record.types.is_some()) {
                    self.typed.add(names.of_record(record), Sel(record));
                }
            }
        }
        drop(names);
        self.announce_all();
        for Description { name, types, .. } in std::mem::take(&mut self.typed.new_descriptions) {
            self.typed_selector(name, types);
        }
    }
}
