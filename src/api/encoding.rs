//! The functions of the GNU runtimes that measure and step through type encodings.

use super::types::*;
use crate::encoding::layout::{Layout, Placer};
use crate::encoding::parse::{self, Parser};
use crate::encoding::{Error, Type};
use crate::model::dialect;
use crate::sys::text::{Scan, Str};

/// Stops the program if the encoding is refused. Returns the result and the text that remains.
#[inline(always)]
fn read<'a, T>(
    types: CString<'a>,
    action: impl FnOnce(&mut Parser<Scan<'a>>) -> Result<T, Error>,
) -> (T, CString<'a>) {
    #[cold]
    fn refuse(types: Str, error: Error) -> ! {
        const SHOWN: usize = 80;
        let start: Vec<_> = types.scan().take(SHOWN).collect();
        fatal!("cannot use the type encoding \"{}\": {error}", start.escape_ascii())
    }
    let types = types.unwrap_or(Str::new(c""));
    let mut parser = Parser::new(types.scan());
    let result = action(&mut parser).unwrap_or_else(|error| refuse(types, error));
    (result, Some(types.after(parser.position())))
}

/// The layout of the first type, if that is one of the commonest and is spelt with one letter.
/// Foundation asks about these so often that starting the parser would show in its profile.
#[inline(always)]
fn one_letter_layout(types: CString) -> Option<Layout> {
    const fn of<T>() -> Option<Layout> {
        Some(Layout { size: size_of::<T>(), alignment: align_of::<T>() })
    }
    let mut letters = types?.scan();
    match letters.next()? {
        b'@' if matches!(letters.next(), Some(b'?' | b'"')) => None,
        b'@' | b'#' | b':' | b'*' => of::<usize>(),
        b'c' | b'C' | b'B' => of::<u8>(),
        b'i' | b'I' | b'f' => of::<u32>(),
        b'q' | b'Q' | b'd' => of::<u64>(),
        _ => None,
    }
}

#[inline(always)]
fn layout(types: CString) -> Layout {
    one_letter_layout(types).unwrap_or_else(|| parsed_layout(types))
}

#[inline(never)]
fn parsed_layout(types: CString) -> Layout {
    let of = |kind: Type| match kind {
        Type::Void => Ok(Layout { size: dialect::of_caller().size_of_void, alignment: 1 }),
        _ => kind.layout(),
    };
    read(types, |parser| of(parser.one()?)).0
}

/// The size of the first type. A malformed encoding stops the program, as it does below.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_sizeof_type(types: CString) -> usize {
    layout(types).size
}

/// The alignment of the first type.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_alignof_type(types: CString) -> usize {
    layout(types).alignment
}

/// The size of the first type, rounded up to its alignment.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_aligned_size(types: CString) -> usize {
    let layout = layout(types);
    layout.size.next_multiple_of(layout.alignment)
}

/// The size of the first type, rounded up to whole words.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_promoted_size(types: CString) -> usize {
    layout(types).size.next_multiple_of(size_of::<usize>())
}

/// The _F_ bits of the qualifiers that the encoding starts with.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_get_type_qualifiers(types: CString) -> c_uint {
    read(types, |parser| Ok(parser.qualifiers())).0
}

/// Returns what follows any qualifiers.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_skip_type_qualifiers(types: CString) -> CString {
    let mut rest = types?;
    while rest.first().and_then(parse::qualifier_flag).is_some() {
        rest = rest.after(1);
    }
    Some(rest)
}

/// Returns what follows the first type.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_skip_typespec(types: CString) -> CString {
    #[inline(never)]
    fn parse_and_skip(types: CString) -> CString {
        read(types, Parser::one).1
    }
    if one_letter_layout(types).is_some() { Some(types?.after(1)) } else { parse_and_skip(types) }
}

/// Returns what follows any frame offset.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_skip_offset(types: CString) -> CString {
    let skip = |parser: &mut Parser<Scan>| {
        parser.offset();
        Ok(())
    };
    read(types, skip).1
}

/// Returns what follows the first type and its frame offset.
///
/// # Safety
/// `types` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_skip_argspec(types: CString) -> CString {
    read(types, |parser| parser.one().map(|_| parser.offset())).1
}

impl StructWalk<'_> {
    fn close(&self) -> u8 {
        if self.whole.and_then(Str::first) == Some(b'(') { b')' } else { b'}' }
    }

    /// The members up to the current one, placed.
    fn placer(&self) -> Placer {
        let start = self.start as usize;
        let mut placer = Placer {
            is_union: self.close() == b')',
            end_bit: start,
            alignment: self.alignment as usize / 8,
        };
        if self.member.is_some() {
            read(self.member, |parser| placer.place(&parser.one()?));
        }
        placer
    }
}

/// Starts a walk over the members of a struct or union.
///
/// # Safety
/// `types` is null or a C string; `walk` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_layout_structure<'a>(
    types: CString<'a>,
    walk: Option<&mut StructWalk<'a>>,
) {
    let (_, next) = read(types, |parser| parser.open_aggregate()?.ok_or(Error::UnknownSize));
    put(walk, StructWalk { whole: types, next, member: None, start: 0, alignment: 8 });
}

/// Steps to the next member, and returns NO after the last.
///
/// # Safety
/// `walk` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_layout_structure_next_member(
    walk: Option<&mut StructWalk>,
) -> Answer {
    let Some(walk) = walk else { return false };
    let (mut placer, close) = (walk.placer(), walk.close());
    let end_before = placer.end_bit;
    let step = |parser: &mut Parser<Scan>| {
        parser
            .member(close, 1)?
            .map(|(kind, position)| Ok((placer.place(&kind)?, position)))
            .transpose()
    };
    let (Some((start, position)), rest) = read(walk.next, step) else { return false };
    // A union's members all start at zero, so there the field keeps the size so far.
    walk.start = if placer.is_union { end_before } else { start } as c_uint;
    walk.alignment = placer.alignment as c_uint * 8;
    (walk.member, walk.next) = (walk.next.map(|next| next.after(position)), rest);
    true
}

/// Gives the current member's offset and type, and the alignment so far. Any may be null.
///
/// # Safety
/// `walk` and `offset` and `alignment` and `types` are each null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_layout_structure_get_info<'a>(
    walk: Option<&mut StructWalk<'a>>,
    offset: Count,
    alignment: Count,
    types: Option<&mut CString<'a>>,
) {
    let Some(walk) = walk else { return };
    put(offset, if walk.close() == b')' { 0 } else { walk.start / 8 });
    put(alignment, walk.alignment / 8);
    put(types, walk.member);
}

/// Gives the size and the alignment of the whole. Either may be null.
///
/// # Safety
/// `walk` and `size` and `alignment` are each null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_layout_finish_structure(
    walk: Option<&mut StructWalk>,
    size: Count,
    alignment: Count,
) {
    let Some(layout) = walk.map(|walk| layout(walk.whole)) else { return };
    put(size, layout.size as c_uint);
    put(alignment, layout.alignment as c_uint);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_parser() {
        for text in (1..=u8::MAX).flat_map(|first| b"\0?\"i8".map(|second| [first, second, 0])) {
            let types = std::ffi::CStr::from_bytes_until_nul(&text).ok().map(Str::new);
            if let Some(layout) = one_letter_layout(types) {
                let mut parser = Parser::new(text.into_iter().take_while(|&byte| byte != 0));
                assert_eq!(parser.one().and_then(|kind| kind.layout()), Ok(layout));
                assert_eq!(parser.position(), 1);
            }
        }
    }
}
