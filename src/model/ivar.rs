//! The instance variables of classes: finding them, adding them, and which hold references.

use super::class::{Class, flag};
use super::members::{Ivar, IvarRecord, MemberList};
use super::registry::Registry;
use super::selector::keep_text;
use crate::abi::{IvarSpec, Ownership, apple};
use crate::sys::interner::Interner;
use crate::sys::text::{Str, Text};
use crate::sys::word::BYTES as WORD;
use std::iter::repeat;
use std::sync::atomic::Ordering::Relaxed;

/// Compilers' offset variables are 32 bits wide.
const MAX_INSTANCE_SIZE: usize = i32::MAX as usize;
const MAX_LOG_ALIGNMENT: u8 = 16;

static IVARS: Interner<IvarRecord> = Interner::new();

impl Registry {
    fn ivar_list(&mut self, class: Class) -> &mut MemberList<Ivar> {
        let record = |IvarSpec { name, types, offset, size, ownership, .. }| {
            let offset = offset.load(Relaxed) as usize;
            IVARS.keep(IvarRecord { name, types, offset, size, ownership })
        };
        let read = || class.raw().describe().ivars.read().into_iter().map(record).collect();
        self.reflection(class).ivars.get_or_insert_with(|| <Vec<_>>::into(read()))
    }

    /// The class's own ivars.
    pub fn ivars(&mut self, class: Class) -> &[Ivar] {
        if class.is_meta() { &[] } else { self.ivar_list(class).as_slice() }
    }

    /// Searches the superclasses too.
    pub fn ivar(&mut self, class: Class, name: Str) -> Option<Ivar> {
        self.realize(class);
        let mut classes = class.ancestry().filter(|class| !class.is_meta());
        classes.find_map(|class| self.ivar_list(class).find(name))
    }

    /// Works only between allocating a class and registering it. An empty name may be repeated.
    pub fn add_ivar(
        &mut self,
        class: Class,
        name: Str,
        size: usize,
        log_alignment: u8,
        types: Str,
    ) -> bool {
        let is_open = class.has(flag::UNFINISHED) && !class.is_meta();
        if !is_open
            || log_alignment > MAX_LOG_ALIGNMENT
            || (name.first().is_some() && self.ivar_list(class).find(name).is_some())
        {
            return false;
        }
        let data_end = self.data(class).data_end;
        // A root has an isa from the start, which its first ivar may name.
        let is_isa = class.superclass().is_none()
            && self.ivars(class).is_empty()
            && (name.is(c"isa") || types.is(c"#"));
        let offset = if is_isa { 0 } else { data_end.next_multiple_of(1 << log_alignment) };
        let end = offset.saturating_add(size).max(data_end);
        if end > MAX_INSTANCE_SIZE {
            return false;
        }
        let (name, types, ownership) = (keep_text(name), keep_text(types), Ownership::Unknown);
        self.ivar_list(class).push(IVARS.keep(IvarRecord { name, types, offset, size, ownership }));
        self.data_mut(class).data_end = end;
        class.record().sizes[0].store(end.next_multiple_of(WORD), Relaxed);
        class.record().alignment.fetch_max(1 << log_alignment, Relaxed);
        true
    }

    /// Gives a duplicate the ivars, and so the size, of its source.
    pub(super) fn copy_ivars(&mut self, source: Class, copy: Class) {
        self.reflection(copy).ivars = Some(self.ivars(source).to_vec().into());
        self.reflection(copy).ivar_layouts = Some(self.ivar_layouts(source));
        self.data_mut(copy).data_end = self.data(source).data_end;
        copy.record().sizes[0].store(source.instance_size(), Relaxed);
        copy.record().alignment.store(source.alignment(), Relaxed);
    }

    /// The strings in which Apple's ABI lists a class's strong words, and its weak words.
    pub fn ivar_layouts(&mut self, class: Class) -> [Option<Text>; 2] {
        if class.is_meta() { [None; 2] } else { *self.own_layouts(class) }
    }

    fn own_layouts(&mut self, class: Class) -> &mut [Option<Text>; 2] {
        let read = || class.raw().describe().ivar_layouts;
        self.reflection(class).ivar_layouts.get_or_insert_with(read)
    }

    /// The offset of each strong or weak reference in the class's own ivars, arrays included.
    /// Only Apple's ABI records those within structs.
    pub fn references(&mut self, class: Class) -> Vec<(usize, Ownership)> {
        const KINDS: [Ownership; 2] = [Ownership::Strong, Ownership::Weak];
        if !class.abi().is_made_at_run_time() && self.ivar_layouts(class) != [None; 2] {
            let first = self.ivars(class).first().map_or(0, |ivar| ivar.offset);
            let words = |(layout, kind)| apple::layout_offsets(layout, first).zip(repeat(kind));
            return self.ivar_layouts(class).into_iter().zip(KINDS).flat_map(words).collect();
        }
        let owning = self.ivars(class).iter().filter(|ivar| KINDS.contains(&ivar.ownership));
        let words = |ivar: &Ivar| {
            let size = if ivar.size == usize::MAX { WORD } else { ivar.size };
            (ivar.offset..ivar.offset + size).step_by(WORD).zip(repeat(ivar.ownership))
        };
        owning.flat_map(words).collect()
    }

    /// Does nothing unless the class was made at run time.
    pub fn set_ivar_layout(&mut self, class: Class, weak: bool, layout: Option<Str>) {
        if class.abi().is_made_at_run_time() && !class.is_meta() {
            self.own_layouts(class)[usize::from(weak)] = layout.map(keep_text);
        }
    }
}
