//! Signatures of the runtime's own methods, written once for every word size.

/// The signature that clang would write on this CPU, given the one that it writes on a 64-bit CPU.
/// `q` and `Q` stand for `NSInteger` and `NSUInteger`. No argument may be wider than a word, and
/// no type may contain a digit.
#[macro_export]
macro_rules! word_sized {
    ($types:expr) => {
        const {
            const NARROW: [u8; $types.count_bytes() + 1] =
                $crate::encoding::word_sized::narrow($types.to_bytes());
            match ::std::ffi::CStr::from_bytes_until_nul(&NARROW) {
                Ok(narrow) if usize::BITS == 32 => narrow,
                _ => $types,
            }
        }
    };
}

/// Rewrites a signature for 32-bit words, which never makes it longer, and pads it with zeros.
pub const fn narrow<const LENGTH: usize>(types: &[u8]) -> [u8; LENGTH] {
    const fn ends_number(types: &[u8], at: usize) -> bool {
        types[at].is_ascii_digit() && (at + 1 == types.len() || !types[at + 1].is_ascii_digit())
    }
    let (mut numbers, mut at) = (0, 0);
    while at < types.len() {
        numbers += ends_number(types, at) as u8;
        at += 1;
    }

    let mut narrow = [0; LENGTH];
    let (mut length, mut numbers_seen, mut at) = (0, 0, 0);
    while at < types.len() {
        if ends_number(types, at) {
            // The first number is the size of all arguments, and the rest are their offsets.
            let number = 4 * (if numbers_seen == 0 { numbers } else { numbers_seen } - 1);
            if number >= 10 {
                narrow[length] = b'0' + number / 10;
                length += 1;
            }
            narrow[length] = b'0' + number % 10;
            length += 1;
            numbers_seen += 1;
        } else if !types[at].is_ascii_digit() {
            narrow[length] = match types[at] {
                b'q' => b'i',
                b'Q' => b'I',
                code => code,
            };
            length += 1;
        }
        at += 1;
    }
    narrow
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrows_integers_and_offsets() {
        assert_eq!(&narrow(b"Q16@0:8"), b"I8@0:4\0\0");
        assert_eq!(&narrow(b"v32@0:8^v16q24"), b"v16@0:4^v8i12\0\0");
        assert_eq!(&narrow(b"Vv20@0:8c16"), b"Vv12@0:4c8\0\0");
    }
}
