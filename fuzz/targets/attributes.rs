//! Property attributes: `parse` and `join` undo each other.

#![no_main]

#[path = "../../src/encoding/attributes.rs"]
mod attributes;

use attributes::{join, parse};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let parsed = parse(text);
    // `join` drops the quotes of a one-byte name, and only a bare `T` has brackets that nest.
    if !text.windows(3).any(|name| name == b"\"T\"") {
        assert_eq!(parse(&join(parsed.iter().copied())), parsed);
    }

    // The same bytes as a caller's C strings: a name, its value, the next name, and so on.
    let strings: Vec<_> = text.split(|&byte| byte == 0).collect();
    let pairs = strings.chunks_exact(2).map(|pair| (pair[0], pair[1]));
    let pairs: Vec<_> = pairs.filter(|&(name, value)| can_be_written(name, value)).collect();
    assert_eq!(parse(&join(pairs.iter().copied())), pairs);
});

/// The format has no escapes: a comma is safe only inside the brackets of a type.
fn can_be_written(name: &[u8], value: &[u8]) -> bool {
    let depth = value.iter().try_fold(0usize, |depth, byte| match byte {
        b'{' | b'(' | b'[' if name == b"T" => Some(depth + 1),
        b'}' | b')' | b']' if name == b"T" => depth.checked_sub(1),
        b',' if depth == 0 => None,
        _ => Some(depth),
    });
    depth == Some(0) && !name.contains(&b'"') && !name.contains(&b',')
}
