//! Instance variables: where they go, and what is known of them.

use super::{Class, World, flag, keep_text};
use crate::abi::{ClassSpec, Extent, IvarSpec, Ownership, apple};
use crate::sys::interner::Interner;
use crate::sys::text::{Str, Text};
use crate::sys::word::BYTES as WORD;
use std::iter::repeat;
use std::sync::atomic::Ordering::Relaxed;

/// Compilers' offset variables are 32 bits wide.
const MAX_INSTANCE_SIZE: usize = i32::MAX as usize;
const MAX_LOG_ALIGNMENT: u8 = 16;

#[derive(PartialEq, Eq, Hash)]
pub struct IvarRecord {
    pub name: Text,
    pub types: Text,
    pub offset: usize,
    pub size: usize,
    pub ownership: Ownership,
}

pub type Ivar = &'static IvarRecord;

static IVARS: Interner<IvarRecord> = Interner::new();

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub size: usize,
    pub data_end: usize,
    pub alignment: usize,
}

fn offset(ivar: &IvarSpec) -> isize {
    ivar.offset.load(Relaxed) as isize
}

fn slide(class: Class, ivars: &[IvarSpec], distance: usize) {
    // An offset that does not change may be read-only.
    for ivar in ivars.iter().filter(|_| distance != 0) {
        let new = offset(ivar) + distance as isize;
        log_if!(PrintIvarSetup, "ivar {class}.{} moves from {} to {new}", ivar.name, offset(ivar));
        [Some(ivar.offset), ivar.offset_copy]
            .iter()
            .flatten()
            .for_each(|it| it.store(new as i32, Relaxed));
    }
}

/// The ivars move as a group, so bit-fields and padding stay as the compiler arranged them.
fn place_relative(class: Class, ivars: &[IvarSpec], added: usize, above: Placement) -> Placement {
    let alignment = ivars.iter().map(|ivar| ivar.alignment).fold(above.alignment, usize::max);
    // Offsets are negative in what the compiler took for the superclass's tail padding.
    let overhang = ivars.iter().map(offset).fold(0, isize::min).unsigned_abs();
    let first = (above.data_end + overhang).next_multiple_of(WORD);
    let suits = |base: &usize| {
        let mut wide = ivars.iter().filter(|ivar| ivar.alignment > WORD);
        wide.all(|ivar| base.wrapping_add_signed(offset(ivar)).is_multiple_of(ivar.alignment))
    };
    let base = (first..first + alignment).step_by(WORD).find(suits).unwrap_or(first);
    slide(class, ivars, base);
    let ends = ivars.iter().map(|ivar| (offset(ivar) as usize).saturating_add(ivar.size));
    let size = (base + added).max(above.size).next_multiple_of(WORD);
    let data_end = ends.max().unwrap_or(above.data_end + added).min(size);
    Placement { size, data_end, alignment }
}

impl World {
    /// Moves the ivars of a class being realized clear of its superclass's.
    pub(super) fn place_ivars(&self, class: Class, spec: &ClassSpec) -> Placement {
        let above = class.superclass().map_or(
            Placement { size: 0, data_end: 0, alignment: WORD },
            |above| {
                let data_end = self.tables(above).data_end;
                Placement { size: above.instance_size(), data_end, alignment: above.alignment() }
            },
        );
        match spec.extent {
            Extent::Fixed { size } => {
                let size = size.max(above.size);
                Placement { size, data_end: size, ..above }
            }
            Extent::Sliding { start, size } => {
                let mut distance = above.data_end.saturating_sub(start);
                if distance != 0 {
                    let ivars = spec.ivars.read();
                    let alignment = ivars.iter().map(|ivar| ivar.alignment).fold(WORD, usize::max);
                    distance = distance.next_multiple_of(alignment);
                    slide(class, &ivars, distance);
                }
                let data_end = size + distance;
                Placement { size: data_end.next_multiple_of(WORD), data_end, ..above }
            }
            Extent::Relative { added } => place_relative(class, &spec.ivars.read(), added, above),
        }
    }

    fn own_ivars(&mut self, class: Class) -> &mut Vec<Ivar> {
        self.details(class).ivars.get_or_insert_with(|| {
            let record = |ivar: IvarSpec| {
                let IvarSpec { name, types, size, ownership, .. } = ivar;
                IVARS.keep(IvarRecord {
                    name,
                    types,
                    offset: offset(&ivar) as usize,
                    size,
                    ownership,
                })
            };
            class.raw().describe().ivars.read().into_iter().map(record).collect()
        })
    }

    pub fn ivars(&mut self, class: Class) -> &[Ivar] {
        if class.is_meta() { &[] } else { self.own_ivars(class) }
    }

    /// Searches the superclasses too.
    pub fn ivar(&mut self, class: Class, name: Str) -> Option<Ivar> {
        self.realize(class);
        class
            .ancestry()
            .find_map(|class| self.ivars(class).iter().copied().find(|it| it.name == name))
    }

    /// Only between allocating a class and registering it.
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
            || self.ivars(class).iter().any(|it| it.name == name)
        {
            return false;
        }
        let data_end = self.tables(class).data_end;
        // A root has an isa from the start, which its first ivar may name.
        let is_isa = class.superclass().is_none()
            && self.ivars(class).is_empty()
            && (name.is(c"isa") || types.is(c"#"));
        let offset = if is_isa { 0 } else { data_end.next_multiple_of(1 << log_alignment) };
        let Some(end) = offset
            .checked_add(size)
            .map(|end| end.max(data_end))
            .filter(|&end| end <= MAX_INSTANCE_SIZE)
        else {
            return false;
        };
        let (name, types, ownership) = (keep_text(name), keep_text(types), Ownership::Unknown);
        self.own_ivars(class).push(IVARS.keep(IvarRecord { name, types, offset, size, ownership }));
        self.tables_mut(class).data_end = end;
        class.record().sizes[0].store(end.next_multiple_of(WORD), Relaxed);
        class.record().alignment.fetch_max(1 << log_alignment, Relaxed);
        true
    }

    /// Apple's strings of strong and of weak words.
    pub fn ivar_layouts(&mut self, class: Class) -> [Option<Text>; 2] {
        if class.is_meta() { [None; 2] } else { *self.own_layouts(class) }
    }

    fn own_layouts(&mut self, class: Class) -> &mut [Option<Text>; 2] {
        self.details(class).ivar_layouts.get_or_insert_with(|| class.raw().describe().ivar_layouts)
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

    /// Only for a class made at run time.
    pub fn set_ivar_layout(&mut self, class: Class, weak: bool, layout: Option<Str>) {
        if class.abi().is_made_at_run_time() && !class.is_meta() {
            self.own_layouts(class)[usize::from(weak)] = layout.map(keep_text);
        }
    }
}
