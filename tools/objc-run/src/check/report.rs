//! The result of a check, as text or as JSON.

use super::image::Image;
use super::process::Process;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    /// The program will fail, or will not get this runtime.
    Problem,
    /// The program may work, depending on what it does.
    Warning,
}

pub struct Finding {
    pub severity: Severity,
    /// A name for the trap, which docs/tools.md lists and scripts may rely on.
    pub id: &'static str,
    pub cause: String,
    pub fix: &'static str,
}

pub struct Report {
    pub program: PathBuf,
    /// None if the loader cannot be asked about this program.
    pub process: Option<Process>,
    pub findings: Vec<Finding>,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Problem => "problem",
            Self::Warning => "warning",
        }
    }
}

/// What the program would bind to: the key in JSON, the label in text, and the image.
fn bindings(process: Option<&Process>) -> [(&str, &str, Option<&Image>); 4] {
    [
        ("runtime", "Runtime", process.and_then(Process::runtime)),
        ("foundation", "Foundation", process.and_then(|it| it.foundations().next())),
        ("blocks_runtime", "Blocks runtime", process.and_then(Process::blocks_runtime)),
        ("unaided_runtime", "Without objc-run", process.and_then(|it| it.unaided_runtime.as_ref())),
    ]
}

fn abi_names(image: &Image) -> Vec<&str> {
    image.abis.iter().map(|abi| abi.name()).collect()
}

/// Names come from the files under examination, and must not steer a terminal or forge a line.
fn printable(line: &str) -> String {
    let escape = |it: char| if it.is_control() { it.escape_debug().collect() } else { it.into() };
    line.chars().map::<String, _>(escape).collect()
}

impl Report {
    pub fn is_well(&self) -> bool {
        self.findings.iter().all(|finding| finding.severity != Severity::Problem)
    }

    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        if let Some(process) = &self.process {
            lines.push("Images:".into());
            let (with, without): (Vec<_>, Vec<_>) =
                process.images.iter().partition(|image| !image.abis.is_empty());
            for image in with {
                let abi = abi_names(image).join(" and ") + " ABI";
                lines.push(format!("  {abi:<15} {}", image.path.display()));
            }
            lines.push(format!("  and {} with no Objective-C", without.len()));
            for (_, label, image) in bindings(Some(process)) {
                let path = image.map_or("none".into(), |image| image.path.to_string_lossy());
                lines.push(format!("{:<17} {path}", format!("{label}:")));
            }
            lines.push(String::new());
        }
        for Finding { severity, id, cause, fix } in &self.findings {
            lines.push(format!("{} ({id}): {cause}", severity.name()));
            lines.extend([format!("  fix: {fix}"), String::new()]);
        }
        let verdict = if self.is_well() { "will work" } else { "will not work" };
        lines.push(format!("{} {verdict} on this runtime.", self.program.display()));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    pub fn json(&self) -> String {
        let process = self.process.as_ref();
        let images: Vec<Value> = (process.iter().flat_map(|process| &process.images))
            .map(|image| json!({ "path": image.path.to_string_lossy(), "abis": abi_names(image) }))
            .collect();
        let missing: Vec<Value> = (process.into_iter().flat_map(Process::missing_symbols))
            .map(|(symbol, image)| json!({ "symbol": symbol, "image": image.to_string_lossy() }))
            .collect();
        let findings: Vec<Value> = (self.findings.iter())
            .map(|Finding { severity, id, cause, fix }| {
                json!({ "severity": severity.name(), "id": id, "cause": cause, "fix": fix })
            })
            .collect();
        let mut report = json!({
            "program": self.program.to_string_lossy(),
            "ok": self.is_well(),
            "images": images,
            "missing_symbols": missing,
            "findings": findings,
        });
        for (key, _, image) in bindings(process) {
            report[key] = json!(image.map(|image| image.path.to_string_lossy()));
        }
        format!("{report:#}\n")
    }
}
