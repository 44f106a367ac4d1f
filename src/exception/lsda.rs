//! The reader of a function's exception table, in the Itanium C++ ABI's format.

#![forbid(unsafe_code)]

/// Where the table lies. A table does not give its own length.
pub trait Memory {
    /// How type entries are encoded, on a platform that overrules what a table says.
    const TYPE_ENCODING: Option<u8> = None;

    fn byte(&self, address: usize) -> Option<u8>;
}

/// More actions than any function has; a chain this long must loop.
const MAX_ACTIONS: usize = 1 << 16;
const OMITTED: u8 = 0xff;

struct Cursor<'a, M> {
    memory: &'a M,
    at: usize,
}

impl<M: Memory> Cursor<'_, M> {
    fn byte(&mut self) -> Option<u8> {
        let byte = self.memory.byte(self.at)?;
        self.at = self.at.wrapping_add(1);
        Some(byte)
    }

    /// Returns the value and how many bits it has.
    #[inline]
    fn leb128(&mut self) -> Option<(usize, u32)> {
        let mut value = 0;
        for shift in (0..usize::BITS).step_by(7) {
            let byte = self.byte()?;
            value |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some((value, (shift + 7).min(usize::BITS)));
            }
        }
        None
    }

    fn unsigned(&mut self) -> Option<usize> {
        Some(self.leb128()?.0)
    }

    fn signed(&mut self) -> Option<isize> {
        self.leb128().map(sign_extend)
    }

    fn fixed(&mut self, size: usize) -> Option<(usize, u32)> {
        let value = (0..size)
            .try_fold(0, |value, at| Some(value | usize::from(self.byte()?) << (8 * at)))?;
        Some((value, size as u32 * 8))
    }

    /// A number or a pointer in one of DWARF's encodings.
    #[inline]
    fn encoded(&mut self, encoding: u8) -> Option<usize> {
        const ULEB128: u8 = 1;
        if encoding == ULEB128 { self.unsigned() } else { self.pointer(encoding) }
    }

    fn pointer(&mut self, encoding: u8) -> Option<usize> {
        const SIGNED: u8 = 0x08;
        const INDIRECT: u8 = 0x80;
        let start = self.at;
        let raw =
            if encoding & 7 == 1 { self.leb128() } else { self.fixed(size_of_encoded(encoding)?) }?;
        let value = if encoding & SIGNED != 0 { sign_extend(raw) as usize } else { raw.0 };
        let value = match encoding & 0x70 {
            _ if value == 0 => return Some(0),
            0x00 => value,
            0x10 => start.wrapping_add(value),
            _ => return None,
        };
        if encoding & INDIRECT == 0 {
            return Some(value);
        }
        Some(Cursor { memory: self.memory, at: value }.fixed(size_of::<usize>())?.0)
    }
}

fn sign_extend((value, bits): (usize, u32)) -> isize {
    ((value << (usize::BITS - bits)) as isize) >> (usize::BITS - bits)
}

fn size_of_encoded(encoding: u8) -> Option<usize> {
    match encoding & 7 {
        0 => Some(size_of::<usize>()),
        4 if usize::BITS == 64 => Some(8),
        2 => Some(2),
        3 => Some(4),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Action {
    Nothing,
    Cleanup { pad: usize },
    Handler { pad: usize, selector: isize, kind: usize },
}

/// What the function at `function` does about an exception at `address`. `catches` is given each
/// handler's type entry, which is zero for a catch-all. `None` means that the table is malformed.
pub fn find<M: Memory>(
    memory: &M,
    table: usize,
    function: usize,
    address: usize,
    mut catches: impl FnMut(usize) -> bool,
) -> Option<Action> {
    let mut cursor = Cursor { memory, at: table };
    let pads = match cursor.byte()? {
        OMITTED => function,
        encoding => cursor.encoded(encoding)?,
    };
    let type_encoding = cursor.byte()?;
    let types =
        if type_encoding == OMITTED { 0 } else { cursor.unsigned()?.checked_add(cursor.at)? };
    let type_encoding = M::TYPE_ENCODING.unwrap_or(type_encoding);
    let site_encoding = cursor.byte()?;
    let actions = cursor.unsigned()?.checked_add(cursor.at)?;

    let offset = address.wrapping_sub(function);
    let (pad, action) = loop {
        if cursor.at >= actions {
            return Some(Action::Nothing);
        }
        let mut field = || cursor.encoded(site_encoding);
        let (start, length, pad, action) = (field()?, field()?, field()?, cursor.unsigned()?);
        match offset.checked_sub(start) {
            Some(within) if within >= length => {}
            Some(_) if pad != 0 => break (pads.wrapping_add(pad), action),
            _ => return Some(Action::Nothing),
        }
    };
    if action == 0 {
        return Some(Action::Cleanup { pad });
    }

    let mut otherwise = Action::Nothing;
    cursor.at = actions.checked_add(action - 1)?;
    for _ in 0..MAX_ACTIONS {
        let (selector, link) = (cursor.signed()?, cursor.at);
        // A negative selector is a C++ exception specification, which binds only C++'s own.
        if selector == 0 {
            otherwise = Action::Cleanup { pad };
        } else if selector > 0 {
            let at = types
                .checked_sub(size_of_encoded(type_encoding)?.checked_mul(selector as usize)?)?;
            let kind = Cursor { memory, at }.encoded(type_encoding)?;
            if catches(kind) {
                return Some(Action::Handler { pad, selector, kind });
            }
        }
        match cursor.signed()? {
            0 => return Some(otherwise),
            next => cursor.at = link.wrapping_add_signed(next),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const FUNCTION: usize = 0x1000;

    #[rustfmt::skip]
    const TABLE: &[u8] = &[
        OMITTED, 3, 26, 1, 12,
        // Call sites: start, length, landing pad and first action.
        0, 4, 0, 0,
        4, 4, 40, 0,
        8, 4, 50, 1,
        // Actions: the first type and then the second.
        1, 1,
        2, 0,
        // Types, the second before the first.
        22, 0, 0, 0,
        11, 0, 0, 0,
    ];

    impl Memory for &[u8] {
        fn byte(&self, address: usize) -> Option<u8> {
            self.get(address).copied()
        }
    }

    fn action(table: &[u8], offset: usize, caught: usize) -> Option<Action> {
        find(&table, 0, FUNCTION, FUNCTION + offset, |kind| kind == caught)
    }

    #[test]
    fn a_call_without_a_pad_does_nothing() {
        assert_eq!(action(TABLE, 3, 11), Some(Action::Nothing));
        assert_eq!(action(TABLE, 12, 11), Some(Action::Nothing));
    }

    #[test]
    fn a_pad_without_actions_is_a_clean_up() {
        assert_eq!(action(TABLE, 4, 11), Some(Action::Cleanup { pad: FUNCTION + 40 }));
    }

    #[test]
    fn handlers_are_tried_in_order() {
        let handler = |selector, kind| Some(Action::Handler { pad: FUNCTION + 50, selector, kind });
        assert_eq!(action(TABLE, 8, 11), handler(1, 11));
        assert_eq!(action(TABLE, 8, 22), handler(2, 22));
        assert_eq!(action(TABLE, 8, 33), Some(Action::Nothing));
    }

    #[test]
    fn a_table_that_is_cut_short_is_malformed() {
        assert!((0..TABLE.len()).all(|length| action(&TABLE[..length], 8, 11).is_none()));
    }
}
