//! Sizes, alignments and member offsets, as the C compilers compute them.

use super::{DOUBLE_WORD, Error, MAX_SIZE, Type, WORD};

/// A zero-width bit-field always moves the next member. Only ARM's ABIs let it align the whole.
const ZERO_WIDTH_FIELDS_ALIGN: bool = cfg!(any(target_arch = "aarch64", target_arch = "arm"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: usize,
    pub alignment: usize,
}

impl Layout {
    fn new(size: usize, alignment: usize) -> Result<Self, Error> {
        if size.max(alignment) > MAX_SIZE {
            Err(Error::TooLarge)
        } else {
            Ok(Self { size, alignment })
        }
    }
}

/// Places the members of a struct or union one after another.
pub struct Placer {
    pub is_union: bool,
    pub end_bit: usize,
    pub alignment: usize,
}

impl Placer {
    pub fn new(is_union: bool) -> Self {
        Self { is_union, end_bit: 0, alignment: 1 }
    }

    /// Returns the bit at which the member starts.
    pub fn place(&mut self, member: &Type) -> Result<usize, Error> {
        let layout = member.layout()?;
        let free = if self.is_union { 0 } else { self.end_bit };
        let unit = layout.alignment * 8;
        let (start, bits) = match *member {
            Type::BitField { width, placement: Some((start, _)) } => (start, width),
            Type::BitField { width, .. } if width > 0 && width <= unit - free % unit => {
                (free, width)
            }
            Type::BitField { width, .. } => (free.next_multiple_of(unit), width),
            _ => (free.next_multiple_of(unit), layout.size * 8),
        };
        if !matches!(member, Type::BitField { width: 0, .. }) || ZERO_WIDTH_FIELDS_ALIGN {
            self.alignment = self.alignment.max(layout.alignment);
        }
        self.end_bit = self.end_bit.max(start.saturating_add(bits));
        self.finish().map(|_| start)
    }

    pub fn finish(&self) -> Result<Layout, Error> {
        Layout::new(self.end_bit.div_ceil(8).next_multiple_of(self.alignment), self.alignment)
    }
}

impl Type {
    pub fn layout(&self) -> Result<Layout, Error> {
        match self {
            Self::Void => Layout::new(0, 1),
            &Self::Integer { size, .. } | &Self::Float { size } => Layout::new(size, size),
            Self::Object { .. } | Self::CString | Self::Pointer => Layout::new(WORD, WORD),
            &Self::Vector { size, alignment } => Layout::new(size, alignment),
            Self::Complex(part) => part.repeated(2),
            Self::Array(count, element) => element.repeated(*count),
            // clang widens a small atomic so that one instruction can reach it.
            Self::Atomic(value) => match value.layout()? {
                Layout { size: size @ ..=DOUBLE_WORD, .. } => {
                    Layout::new(size.next_power_of_two(), size.next_power_of_two())
                }
                large => Ok(large),
            },
            // Apple's encoding drops the declared type; `int` is the usual one.
            &Self::BitField { width, placement } => {
                let unit = placement.map_or(if width > 32 { 8 } else { 4 }, |(_, size)| size);
                Layout::new(unit, unit)
            }
            Self::Struct(members) | Self::Union(members) => {
                let mut placer = Placer::new(matches!(self, Self::Union(_)));
                for member in members {
                    placer.place(member)?;
                }
                placer.finish()
            }
            Self::Unknown => Err(Error::UnknownSize),
        }
    }

    fn repeated(&self, count: usize) -> Result<Layout, Error> {
        let element = self.layout()?;
        Layout::new(element.size.saturating_mul(count), element.alignment)
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse::Parser;
    use super::*;

    fn layout(text: &str) -> Result<(usize, usize), Error> {
        let Layout { size, alignment } = Parser::new(text.bytes()).one()?.layout()?;
        Ok((size, alignment))
    }

    #[test]
    fn pads_members_and_the_end() {
        assert_eq!(layout("{S=cdc}"), Ok((24, 8)));
        assert_eq!(layout("{S=c^v}"), Ok((2 * WORD, WORD)));
        assert_eq!(layout("(U=[5c]s)"), Ok((6, 2)));
    }

    #[test]
    fn a_bit_field_does_not_straddle_its_unit() {
        assert_eq!(layout("{S=b20b12}"), Ok((4, 4)));
        assert_eq!(layout("{S=b20b20b20}"), Ok((12, 4)));
        assert_eq!(layout("{S=b0C3b3C5}"), Ok((1, 1)));
    }

    #[test]
    fn a_small_atomic_is_widened() {
        assert_eq!(layout("A{S=ccc}"), Ok((4, 4)));
        assert_eq!(layout("A{S=[33c]}"), Ok((33, 1)));
    }

    #[test]
    fn refuses_what_has_no_size_or_too_much() {
        assert_eq!(layout("{Opaque}"), Err(Error::UnknownSize));
        assert_eq!(layout("[4294967295[4294967295d]]"), Err(Error::TooLarge));
        assert_eq!(layout("{S=![8,2147483648c]}"), Err(Error::TooLarge));
    }
}
