//! For each name, one typed selector for each string of types that has been given to it.

use super::selector::{Name, Sel};
use crate::abi::MethodRecord;
use crate::encoding::parse;
use crate::sys::map::{self, Map, Set};
use crate::sys::text::Str;

/// Nearly every name has fewer variants than this. Later ones are found by hashing their types.
const SEARCHED_IN_ORDER: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Match {
    Exactly,
    IgnoringOffsets,
}

impl Match {
    #[inline]
    fn holds(self, first: Str, second: Str) -> bool {
        let bare = |types| parse::without_offsets(Str::scan(types));
        first == second || (matches!(self, Self::IgnoringOffsets) && bare(first).eq(bare(second)))
    }

    /// Bytes that are equal for two variants if they match.
    #[cold]
    fn key(self, name: Name, types: Str) -> Vec<u8> {
        let mut key = Vec::from((name.key() | self as usize).to_ne_bytes());
        match self {
            Self::Exactly => key.extend(types.bytes()),
            Self::IgnoringOffsets => key.extend(parse::without_offsets(types.scan())),
        }
        key
    }
}

/// The positions in `variants` of a name's first and last.
#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    last: u32,
}

pub(super) struct TypedIndex {
    /// Each selector, with the position of the next of its name.
    variants: Vec<(Sel, Option<u32>)>,
    chains: Map<Name, Chain>,
    /// The variants after each name's first `SEARCHED_IN_ORDER`, by `Match::key`.
    later_variants: Map<Vec<u8>, Sel>,
    /// How many of the compiled classes have been indexed.
    pub classes_seen: usize,
    /// The addresses of the selector tables that have been indexed.
    pub tables_seen: Set<usize>,
    /// The method lists that have arrived since the index was last completed, if it ever was.
    pub new_lists: Option<Vec<&'static [MethodRecord]>>,
}

impl TypedIndex {
    pub const fn new() -> Self {
        Self {
            variants: Vec::new(),
            chains: map::new(),
            later_variants: map::new(),
            classes_seen: 0,
            tables_seen: map::new_set(),
            new_lists: None,
        }
    }

    pub fn note_list(&mut self, list: &'static [MethodRecord]) {
        if let Some(lists) = &mut self.new_lists {
            lists.push(list);
        }
    }

    fn chain_from(&self, first: Option<u32>) -> impl Iterator<Item = Sel> {
        let at = |position: u32| self.variants[position as usize];
        std::iter::successors(first.map(at), move |(_, next)| next.map(at)).map(|it| it.0)
    }

    /// Oldest first.
    pub fn variants(&self, name: Name) -> impl Iterator<Item = Sel> {
        self.chain_from(self.chains.get(&name).map(|chain| chain.first))
    }

    /// The oldest variant that matches, or else how many were compared one by one.
    #[inline(always)]
    fn search(&self, chain: Chain, name: Name, types: Str, kind: Match) -> Result<Sel, usize> {
        let (oldest, _) = self.variants[chain.first as usize];
        let is_usual = oldest.types().is_some_and(|own| own == types);
        if is_usual { Ok(oldest) } else { self.search_all(chain, name, types, kind) }
    }

    #[inline(never)]
    fn search_all(&self, chain: Chain, name: Name, types: Str, kind: Match) -> Result<Sel, usize> {
        let mut compared = 0;
        for variant in self.chain_from(Some(chain.first)) {
            if compared == SEARCHED_IN_ORDER {
                return self.later_variants.get(&kind.key(name, types)).copied().ok_or(compared);
            }
            if variant.types().is_some_and(|own| kind.holds(own, types)) {
                return Ok(variant);
            }
            compared += 1;
        }
        Err(compared)
    }

    pub fn find(&self, name: Name, types: Str, kind: Match) -> Option<Sel> {
        self.search(*self.chains.get(&name)?, name, types, kind).ok()
    }

    /// Does nothing if the selector is untyped, or if the name has a variant with its types.
    pub fn add(&mut self, name: Name, selector: Sel) {
        let Some(types) = selector.types() else { return };
        let new = self.variants.len() as u32;
        let mut first = new;
        if let Some(&chain) = self.chains.get(&name) {
            let Err(compared) = self.search(chain, name, types, Match::Exactly) else { return };
            if compared == SEARCHED_IN_ORDER {
                self.add_later_variant(name, types, selector);
            }
            self.variants[chain.last as usize].1 = Some(new);
            first = chain.first;
        }
        self.chains.insert(name, Chain { first, last: new });
        self.variants.push((selector, None));
    }

    #[cold]
    #[inline(never)]
    fn add_later_variant(&mut self, name: Name, types: Str, selector: Sel) {
        for kind in [Match::Exactly, Match::IgnoringOffsets] {
            self.later_variants.entry(kind.key(name, types)).or_insert(selector);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::selector::{Names, keep_text};
    use std::ffi::CString;

    #[test]
    fn variants_are_found_however_many_there_are() {
        let types = |length: usize, offset: usize| {
            keep_text(Str::new(&CString::new(format!("v{offset}@0:8[{length}c]16")).unwrap()))
        };
        let (name, mut index) = (Name::new(Str::new(c"manyVariants:")), TypedIndex::new());
        let count = 3 * SEARCHED_IN_ORDER;
        for length in (0..count).chain(0..count) {
            let types = types(length, 24);
            let selector = Names::lock().new_record(name, Some(types));
            index.add(name, selector);
        }
        let variants: Vec<_> = index.variants(name).collect();
        assert_eq!(variants.len(), count);
        for (length, variant) in variants.into_iter().enumerate() {
            assert!(index.find(name, types(length, 24), Match::Exactly) == Some(variant));
            assert!(index.find(name, types(length, 32), Match::Exactly).is_none());
            assert!(index.find(name, types(length, 32), Match::IgnoringOffsets) == Some(variant));
        }
    }
}
