//! Formatting and sorting for reports. Every process maps this code and few run it, so it is
//! written for size: Rust's float formatting and slice sorts would add 70 KB to the library.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ffi::CStr;

/// Formats onto the end of a `String`, without the temporary that `format!` would make.
macro_rules! append {
    ($text:expr, $($argument:tt)*) => {
        // Writing to a string cannot fail.
        _ = std::fmt::write(&mut $text, format_args!($($argument)*))
    };
}

/// Such as `1 send` or `2 sends`.
#[inline(never)]
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An entry of a report. Rows sort by falling count, and then by name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    count: Reverse<u64>,
    pub name: String,
    /// The entry's place in the list that it came from.
    pub index: usize,
}

impl Row {
    pub fn count(&self) -> u64 {
        self.count.0
    }
}

/// Each count and name as a row, in order.
#[inline(never)]
pub(super) fn sorted(entries: &mut dyn Iterator<Item = (u64, String)>) -> Vec<Row> {
    let mut heap = BinaryHeap::new();
    for (index, (count, name)) in entries.enumerate() {
        heap.push(Row { count: Reverse(count), name, index });
    }
    heap.into_sorted_vec()
}

/// `value` as the printf `conversion` writes it, with a decimal point whatever the locale.
#[inline(never)]
pub(super) fn decimal(conversion: &CStr, value: f64) -> String {
    let mut buffer = [0u8; 40];
    // SAFETY: the buffer is as long as stated, and each caller's conversion takes one double.
    unsafe { libc::snprintf(buffer.as_mut_ptr().cast(), buffer.len(), conversion.as_ptr(), value) };
    let mut text = String::new();
    for byte in buffer.into_iter().take_while(|&byte| byte != 0) {
        if matches!(byte, b'0'..=b'9' | b'e' | b'+' | b'-') {
            text.push(byte.into());
        } else if !text.ends_with('.') {
            text.push('.');
        }
    }
    text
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
    fn rows_sort_by_falling_count_then_by_name_then_by_place() {
        let entries = [(1, "b"), (1, "a"), (2, "z"), (1, "a")];
        let rows = sorted(&mut entries.iter().map(|&(count, name)| (count, name.into())));
        assert_eq!(rows.iter().map(|row| row.index).collect::<Vec<_>>(), [2, 1, 3, 0]);
    }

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
