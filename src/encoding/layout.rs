//! Sizes, alignments and member offsets, as the C compilers of both CPUs compute them.

use super::{Error, MAX_SIZE, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: usize,
    pub alignment: usize,
}

impl Layout {
    fn new(size: usize, alignment: usize) -> Result<Self, Error> {
        if size > MAX_SIZE { Err(Error::TooLarge) } else { Ok(Self { size, alignment }) }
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
            Type::BitField { width, .. } if width > 0 && free % unit + width <= unit => {
                (free, width)
            }
            Type::BitField { width, .. } => (free.next_multiple_of(unit), width),
            _ => (free.next_multiple_of(unit), layout.size * 8),
        };
        // On x86-64 a zero-width bit-field moves the next member but does not align the whole.
        if !matches!(member, Type::BitField { width: 0, .. }) || cfg!(target_arch = "aarch64") {
            self.alignment = self.alignment.max(layout.alignment);
        }
        self.end_bit = self.end_bit.max(start + bits);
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
            Self::Object { .. } | Self::CString | Self::Pointer => Layout::new(8, 8),
            &Self::Vector { size, alignment } => Layout::new(size, alignment),
            Self::Complex(part) => part.repeated(2),
            Self::Array(count, element) => element.repeated(*count),
            // clang widens a small atomic so that one instruction can reach it.
            Self::Atomic(value) => match value.layout()? {
                Layout { size: size @ ..=16, .. } => {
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
