//! Where a compiled class's ivars go, given the size that its superclass turns out to have.
//!
//! The ivars of one class move as a group, so bit-fields and padding stay as the compiler
//! arranged them. No ivar loses its alignment, and none overlaps an inherited one.

use crate::abi::{ClassSpec, Extent, IvarSpec};
use crate::sys::word::BYTES as WORD;
use std::fmt::Display;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// The largest alignment that an ivar is suspected of needing, which is that of the widest vector.
const LARGEST_GUESSED_ALIGNMENT: usize = 64;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Placement {
    pub size: usize,
    /// Where the last ivar ends. A subclass's ivars may use the padding after it.
    pub data_end: usize,
    pub alignment: usize,
}

impl Placement {
    /// What a root class inherits.
    pub const ROOT: Self = Self { size: 0, data_end: 0, alignment: WORD };
}

/// What placing needs to know of an ivar.
#[derive(Clone, Copy)]
struct Field {
    offset: isize,
    size: usize,
    alignment: usize,
}

fn fields(ivars: &[IvarSpec]) -> Vec<Field> {
    let field = |ivar: &IvarSpec| Field {
        offset: ivar.offset.load(Relaxed) as isize,
        size: ivar.size,
        alignment: ivar.alignment,
    };
    ivars.iter().map(field).collect()
}

/// Moves the ivars of a class that is being realized clear of its superclass's.
pub(super) fn place(class: impl Display, spec: &ClassSpec, inherited: Placement) -> Placement {
    match spec.extent {
        Extent::Fixed { size } => {
            let size = size.max(inherited.size);
            Placement { size, data_end: size, ..inherited }
        }
        Extent::Sliding { start, size } => {
            let mut distance = inherited.data_end.saturating_sub(start);
            if distance != 0 {
                let ivars = spec.ivars.read();
                let mut fields = fields(&ivars);
                // These offsets count from the start of the object, which is aligned for them all.
                raise_alignments(&mut fields, start as isize..size as isize, 0);
                let alignment = fields.iter().map(|field| field.alignment).fold(WORD, usize::max);
                distance = distance.next_multiple_of(alignment);
                slide(&class, &ivars, distance);
            }
            let data_end = size + distance;
            Placement { size: data_end.next_multiple_of(WORD), data_end, ..inherited }
        }
        Extent::Relative { added, sizes_are_exact } => {
            let ivars = spec.ivars.read();
            let (base, placement) =
                place_relative(fields(&ivars), added, sizes_are_exact, inherited);
            slide(&class, &ivars, base);
            placement
        }
    }
}

fn slide(class: &dyn Display, ivars: &[IvarSpec], distance: usize) {
    // An offset that does not change may be in read-only memory.
    for ivar in ivars.iter().filter(|_| distance != 0) {
        let old = ivar.offset.load(Relaxed);
        let new = old + distance as i32;
        log_if!(PrintIvarSetup, "ivar {class}.{} moves from {old} to {new}", ivar.name);
        ivar.offset.store(new, Relaxed);
        ivar.offset_copy.inspect(|copy| copy.store(new, Relaxed));
    }
}

/// A compiler records no alignment attribute, and a type encoding leaves out vectors and
/// `_BitInt`s. So an ivar with more padding than its alignment explains is given the largest
/// alignment that it may have. The ivars lie within `extent`, and the offset `aligned` is known to
/// have been aligned for every one of them.
fn raise_alignments(fields: &mut [Field], extent: Range<isize>, aligned: isize) {
    let class_alignment = fields.iter().map(|field| field.alignment).fold(WORD, usize::max);
    let mut previous_end = extent.start;
    for index in 0..fields.len() {
        let Field { offset, size, alignment } = fields[index];
        let next = fields.get(index + 1).map(|next| (next.offset, next.alignment));
        let (next_offset, next_alignment) = next.unwrap_or((extent.end, class_alignment));
        let room = (next_offset - offset).max(0) as usize;
        let is_padded_too_much = offset - previous_end >= alignment as isize
            || room.checked_sub(size).is_some_and(|padding| padding >= next_alignment);
        if (size == usize::MAX || is_padded_too_much) && offset != aligned {
            let possible = 1 << (aligned - offset).trailing_zeros();
            fields[index].alignment = alignment.max(LARGEST_GUESSED_ALIGNMENT.min(possible));
        }
        previous_end = offset + size.min(room) as isize;
    }
}

/// The offsets count from the end of the superclass as the compiler saw it, to which the class
/// adds `added` bytes. Returns the true offset from which they count, with the placement.
fn place_relative(
    mut fields: Vec<Field>,
    added: usize,
    sizes_are_exact: bool,
    inherited: Placement,
) -> (usize, Placement) {
    // The compiler rounded the instance's size up to a multiple of every ivar's alignment.
    raise_alignments(&mut fields, 0..added as isize, added as isize);
    let alignment = fields.iter().map(|it| it.alignment).fold(inherited.alignment, usize::max);
    // An offset is negative if the ivar is in what the compiler took for the superclass's padding.
    let overhang = fields.iter().map(|field| field.offset).fold(0, isize::min).unsigned_abs();
    let lowest = (inherited.data_end + overhang).next_multiple_of(WORD);
    let aligns_all = |base: &usize| {
        let mut wide = fields.iter().filter(|field| field.alignment > WORD);
        wide.all(|field| base.wrapping_add_signed(field.offset).is_multiple_of(field.alignment))
    };
    let base = (lowest..lowest + alignment).step_by(WORD).find(aligns_all).unwrap_or(lowest);
    let ends = fields.iter().map(|it| base.wrapping_add_signed(it.offset).saturating_add(it.size));
    let size = (base + added).max(inherited.size).next_multiple_of(WORD);
    let data_end = ends
        .max()
        .map_or(inherited.data_end + added, |end| if sizes_are_exact { end } else { size })
        .min(size);
    (base, Placement { size, data_end, alignment })
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNKNOWN: usize = usize::MAX;

    /// Places ivars, given as offset, size and alignment, after `data_end` inherited bytes.
    fn placed(
        ivars: &[(isize, usize, usize)],
        added: usize,
        data_end: usize,
        sizes_are_exact: bool,
    ) -> (usize, Placement) {
        let field = |&(offset, size, alignment)| Field { offset, size, alignment };
        let fields = ivars.iter().map(field).collect();
        let size = data_end.next_multiple_of(WORD);
        place_relative(
            fields,
            added,
            sizes_are_exact,
            Placement { size, data_end, alignment: WORD },
        )
    }

    #[test]
    fn ivars_use_the_superclasss_padding_only_if_it_is_still_there() {
        let ivars = [(-2, 2, 2), (0, 8, 4)];
        assert_eq!(placed(&ivars, 8, 14, true).0, 16);
        assert_eq!(placed(&ivars, 8, 15, true).0, 16 + WORD);
    }

    #[test]
    fn plain_ivars_gain_no_padding() {
        let ivars = [(0, 1, 1), (4, 4, 4), (8, 24, 4)];
        let expected = Placement { size: 56, data_end: 56, alignment: WORD };
        assert_eq!(placed(&ivars, 32, 24, false), (24, expected));
    }

    #[test]
    fn a_vector_stays_aligned_however_its_encoding_hides_it() {
        let empty_encoding = [(24, UNKNOWN, 1)];
        let struct_with_no_members = [(0, 1, 1), (24, 0, 1)];
        let alignment_attribute = [(24, 4, 4)];
        for ivars in [&empty_encoding[..], &struct_with_no_members, &alignment_attribute] {
            for data_end in (8..80).step_by(WORD) {
                let (base, placement) = placed(ivars, 56, data_end, false);
                assert_eq!((base + 24) % 32, 0);
                assert!(base >= data_end && placement.alignment >= 32);
            }
        }
    }

    #[test]
    fn no_padding_is_offered_after_an_ivar_whose_size_may_be_understated() {
        let (_, placement) = placed(&[(0, 1, 1)], WORD, 8, false);
        assert_eq!(placement.data_end, placement.size);
    }
}
