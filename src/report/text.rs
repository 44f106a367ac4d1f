//! Formatting and sorting for reports. Every process maps this code and few run it, so it is
//! written for size: Rust's float formatting and slice sorts would add 70 KB to the library.

use std::collections::BinaryHeap;
use std::ffi::CStr;

/// Such as `1 send` or `2 sends`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items in ascending order.
pub(super) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<BinaryHeap<_>>().into_sorted_vec()
}

/// `value` as the printf `conversion` writes it, with a decimal point whatever the locale.
pub(super) fn decimal(conversion: &CStr, value: f64) -> String {
    let mut buffer = [0u8; 40];
    // SAFETY: the buffer is as long as stated, and each caller's conversion takes one double.
    unsafe { libc::snprintf(buffer.as_mut_ptr().cast(), buffer.len(), conversion.as_ptr(), value) };
    let digits = CStr::from_bytes_until_nul(&buffer).unwrap_or_default().to_string_lossy();
    digits.replace(|it: char| !it.is_ascii_alphanumeric() && !"+-".contains(it), ".")
}

/// `text` as a JSON string, in its quotes.
pub(super) fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            ..' ' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_reads_back_as_the_same_number() {
        for share in [1.0, 0.5, 1.0 / 3.0, 468.0 / 4620.0, 1.0 / 3e9] {
            assert_eq!(decimal(c"%.17g", share).parse(), Ok(share));
        }
    }

    #[test]
    fn json_strings_escape_quotes_backslashes_and_control_characters() {
        assert_eq!(json_string("a\"b\\c\n\u{e9}"), "\"a\\\"b\\\\c\\u000a\u{e9}\"");
    }
}
