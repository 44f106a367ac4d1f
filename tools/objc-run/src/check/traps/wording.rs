//! Helpers for writing a finding.

use crate::check::image::Image;
use crate::check::report::{Finding, Severity};

pub fn problem(id: &'static str, cause: String, fix: &'static str) -> Finding {
    Finding { severity: Severity::Problem, id, cause, fix }
}

pub fn warning(id: &'static str, cause: String, fix: &'static str) -> Finding {
    Finding { severity: Severity::Warning, id, cause, fix }
}

pub fn name(image: &Image) -> std::path::Display<'_> {
    image.path.display()
}

/// The first few of some names, and how many more there are.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let names: Vec<_> = names.into_iter().collect();
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
