//! The parser of type encodings, for everything that gcc and clang emit.

use super::{DOUBLE_WORD, Error, MAX_DEPTH, Type, WORD};
use std::ops::Range;

/// Reads bytes on demand, so that stepping through a long C string never measures it.
#[derive(Clone)]
pub struct Parser<Bytes> {
    rest: Bytes,
    next: Option<u8>,
    position: usize,
}

/// One type of a method signature: the result's, or an argument's.
pub struct Parameter {
    pub kind: Type,
    /// The type's text, with its qualifiers.
    pub text: Range<usize>,
    /// Where the frame offset that follows the type ends.
    pub end: usize,
}

/// The `_F_` flag of a qualifier.
#[inline]
pub fn qualifier_flag(byte: u8) -> Option<u32> {
    Some(match byte {
        b'r' | b'n' => 0x01,
        b'o' => 0x02,
        b'N' => 0x03,
        b'O' => 0x04,
        b'R' => 0x08,
        b'V' => 0x10,
        b'|' => 0x20,
        _ => return None,
    })
}

#[inline]
fn integer(code: u8) -> Option<Type> {
    let size = match code.to_ascii_lowercase() {
        b'c' => 1,
        b's' => 2,
        b'i' => 4,
        b'l' => WORD,
        b'q' => 8,
        b't' => 16,
        _ if code == b'B' => 1,
        _ => return None,
    };
    Some(Type::Integer { size, signed: code.is_ascii_lowercase() })
}

/// A type that one byte spells.
#[inline]
fn scalar(code: u8) -> Option<Type> {
    Some(match code {
        b'v' => Type::Void,
        b'f' => Type::Float { size: 4 },
        b'd' => Type::Float { size: 8 },
        b'D' => Type::Float { size: DOUBLE_WORD },
        b'*' => Type::CString,
        b':' | b'%' => Type::Pointer,
        b'#' => Type::Object { is_block: false },
        b'?' | b' ' => Type::Unknown,
        _ => return integer(code),
    })
}

/// The result and the arguments of a method or block.
pub fn signature(types: &[u8]) -> Result<Vec<Parameter>, Error> {
    let mut parser = Parser::new(types.iter().copied());
    let mut parameters = Vec::new();
    while parser.next.is_some() {
        let start = parser.position;
        let kind = parser.element(0, false)?;
        let text = start..parser.position;
        parser.offset();
        parameters.push(Parameter { kind, text, end: parser.position });
    }
    Ok(parameters)
}

/// A signature's bytes, less its frame offsets.
pub fn without_offsets(types: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let mut depth = 0usize;
    types.filter(move |byte| {
        match byte {
            b'{' | b'(' | b'[' => depth += 1,
            b'}' | b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > 0 || !matches!(byte, b'0'..=b'9' | b'+' | b'-')
    })
}

impl<Bytes: Iterator<Item = u8> + Clone> Parser<Bytes> {
    pub fn new(mut bytes: Bytes) -> Self {
        Self { next: bytes.next(), rest: bytes, position: 0 }
    }

    /// The number of bytes read so far.
    pub fn position(&self) -> usize {
        self.position
    }

    fn advance(&mut self) {
        self.next = self.rest.next();
        self.position += 1;
    }

    fn take(&mut self) -> Result<u8, Error> {
        let byte = self.next.ok_or(Error::Malformed)?;
        self.advance();
        Ok(byte)
    }

    fn accept(&mut self, byte: u8) -> bool {
        self.next == Some(byte) && self.take().is_ok()
    }

    fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.accept(byte) { Ok(()) } else { Err(Error::Malformed) }
    }

    fn at_digit(&self) -> bool {
        self.next.is_some_and(|byte| byte.is_ascii_digit())
    }

    fn number(&mut self) -> Result<usize, Error> {
        if !self.at_digit() {
            return Err(Error::Malformed);
        }
        let mut number = 0u32;
        while self.at_digit() {
            let digit = u32::from(self.take()? - b'0');
            number = (number.checked_mul(10).and_then(|tens| tens.checked_add(digit)))
                .ok_or(Error::TooLarge)?;
        }
        Ok(number as usize)
    }

    /// Reads any qualifiers, and returns their `_F_` flags.
    #[inline]
    pub fn qualifiers(&mut self) -> u32 {
        let mut flags = 0;
        while let Some(flag) = self.next.and_then(qualifier_flag) {
            flags |= flag;
            self.advance();
        }
        flags
    }

    /// Reads the frame offset that may follow a type in a signature.
    pub fn offset(&mut self) {
        self.accept(b'+');
        self.accept(b'-');
        while self.at_digit() {
            self.advance();
        }
    }

    /// Reads a quoted name, and says whether there was one.
    pub fn quoted(&mut self) -> Result<bool, Error> {
        let quoted = self.accept(b'"');
        while quoted && self.take()? != b'"' {}
        Ok(quoted)
    }

    /// Reads one type, with the name and the qualifiers that may precede it.
    #[inline]
    pub fn one(&mut self) -> Result<Type, Error> {
        if let Some(scalar) = self.next.and_then(scalar) {
            return self.take().map(|_| scalar);
        }
        if self.accept(b'@') {
            return self.object(false);
        }
        let named = self.quoted()?;
        self.kind(0, named)
    }

    /// Reads the opening of a struct or union. Returns its closing byte if members follow.
    pub fn open_aggregate(&mut self) -> Result<Option<u8>, Error> {
        let close = match self.take()? {
            b'{' => b'}',
            b'(' => b')',
            _ => return Err(Error::Malformed),
        };
        // A C++ name can hold any punctuation between its angle brackets.
        let mut angles = 0usize;
        loop {
            match self.take()? {
                b'<' => angles += 1,
                b'>' => angles = angles.saturating_sub(1),
                b'=' if angles == 0 => return Ok(Some(close)),
                byte if byte == close && angles == 0 => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads a member of an aggregate, and returns it with the position of its type.
    pub fn member(&mut self, close: u8, depth: usize) -> Result<Option<(Type, usize)>, Error> {
        if self.accept(close) {
            return Ok(None);
        }
        let named = self.quoted()?;
        let start = self.position;
        let kind = if named { self.element(depth, true)? } else { self.kind(depth, false)? };
        Ok(Some((kind, start)))
    }

    /// Reads a type in a place where clang writes nothing at all for a vector.
    fn element(&mut self, depth: usize, named: bool) -> Result<Type, Error> {
        self.qualifiers();
        match self.next {
            Some(b'0'..=b'9') => Ok(Type::Unknown),
            Some(b']' | b'}' | b')' | b'"') if depth > 0 || named => Ok(Type::Unknown),
            None if depth > 0 => Ok(Type::Unknown),
            _ => self.kind(depth, named),
        }
    }

    /// `named` says that the enclosing aggregate quotes its members' names.
    fn kind(&mut self, depth: usize, named: bool) -> Result<Type, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.qualifiers();
        if matches!(self.next, Some(b'{' | b'(')) {
            return self.aggregate(depth + 1);
        }
        Ok(match self.take()? {
            b'@' => self.object(named)?,
            b'b' => self.bit_field()?,
            b'^' => self.element(depth + 1, named).map(|_| Type::Pointer)?,
            b'j' => Type::Complex(Box::new(self.kind(depth + 1, named)?)),
            b'A' => Type::Atomic(Box::new(self.kind(depth + 1, named)?)),
            b'[' => {
                let array = Type::Array(self.number()?, Box::new(self.element(depth + 1, false)?));
                self.expect(b']').map(|()| array)?
            }
            b'!' => self.vector(depth + 1)?,
            code => scalar(code).ok_or(Error::Malformed)?,
        })
    }

    fn aggregate(&mut self, depth: usize) -> Result<Type, Error> {
        let Some(close) = self.open_aggregate()? else { return Ok(Type::Unknown) };
        let mut members = Vec::new();
        while let Some((member, _)) = self.member(close, depth)? {
            members.push(member);
        }
        Ok(if close == b'}' { Type::Struct(members) } else { Type::Union(members) })
    }

    #[inline]
    fn object(&mut self, named: bool) -> Result<Type, Error> {
        match self.next {
            Some(b'?' | b'"') => self.block_or_class(named),
            _ => Ok(Type::Object { is_block: false }),
        }
    }

    fn block_or_class(&mut self, named: bool) -> Result<Type, Error> {
        if self.accept(b'?') {
            let mut angles = usize::from(self.accept(b'<'));
            while angles > 0 {
                match self.take()? {
                    b'<' => angles += 1,
                    b'>' => angles -= 1,
                    _ => {}
                }
            }
            return Ok(Type::Object { is_block: true });
        }
        // Among named members, a quoted word that a type follows is the next member's name.
        let mut ahead = self.clone();
        if ahead.quoted()? && (!named || matches!(ahead.next, None | Some(b'"' | b'}' | b')'))) {
            *self = ahead;
        }
        Ok(Type::Object { is_block: false })
    }

    /// `b3` in Apple's ABI; `b64I3`, which is position, type and width, in the GNU ones.
    fn bit_field(&mut self) -> Result<Type, Error> {
        let first = self.number()?;
        let mut ahead = self.clone();
        match ahead.take().ok().and_then(integer) {
            Some(Type::Integer { size, .. }) if ahead.at_digit() => {
                *self = ahead;
                Ok(Type::BitField { width: self.number()?, placement: Some((first, size)) })
            }
            _ => Ok(Type::BitField { width: first, placement: None }),
        }
    }

    /// `![16,16f]`: size, alignment and element.
    fn vector(&mut self, depth: usize) -> Result<Type, Error> {
        self.expect(b'[')?;
        let size = self.number()?;
        self.expect(b',')?;
        let alignment = self.number()?;
        self.kind(depth, false)?;
        self.expect(b']')?;
        if !alignment.is_power_of_two() {
            return Err(Error::Malformed);
        }
        Ok(Type::Vector { size, alignment })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OBJECT: Type = Type::Object { is_block: false };
    const INT: Type = Type::Integer { size: 4, signed: true };

    fn one(text: &str) -> Result<Type, Error> {
        Parser::new(text.bytes()).one()
    }

    #[test]
    fn a_signature_keeps_qualifiers_and_drops_offsets() {
        let types = "Vv24@0:8r*16";
        let parameters = signature(types.as_bytes()).unwrap();
        let texts: Vec<_> = parameters.iter().map(|it| &types[it.text.clone()]).collect();
        assert_eq!(texts, ["Vv", "@", ":", "r*"]);
    }

    #[test]
    fn digits_within_a_type_are_not_offsets() {
        assert!(without_offsets("v24@0:8[4i]16".bytes()).eq("v@:[4i]".bytes()));
    }

    #[test]
    fn tells_a_class_name_from_the_next_members_name() {
        assert_eq!(one(r#"{S="a"@"b"i}"#), Ok(Type::Struct(vec![OBJECT, INT])));
        assert_eq!(one(r#"{S="a"@"Name""b"i}"#), Ok(Type::Struct(vec![OBJECT, INT])));
    }

    #[test]
    fn a_cxx_name_may_hold_punctuation() {
        assert_eq!(one("{function<void (*)(), '='>=i}"), Ok(Type::Struct(vec![INT])));
    }

    #[test]
    fn reads_both_forms_of_bit_field() {
        assert_eq!(one("b3"), Ok(Type::BitField { width: 3, placement: None }));
        assert_eq!(one("b64S3"), Ok(Type::BitField { width: 3, placement: Some((64, 2)) }));
    }

    #[test]
    fn refuses_bad_input() {
        for text in ["", "{S=i", "[3i", "@?<v", "![16,3f]", "~"] {
            assert_eq!(one(text), Err(Error::Malformed), "{text}");
        }
        assert_eq!(one("[4294967296i]"), Err(Error::TooLarge));
        assert_eq!(one(&"^".repeat(MAX_DEPTH + 2)), Err(Error::TooDeep));
    }
}
