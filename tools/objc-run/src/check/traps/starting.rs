//! Traps in how a program is started.

use super::wording::{name, problem, some_of, warning};
use crate::check::image::Image;
use crate::check::process::Process;
use crate::check::report::Finding;
use crate::headers::Headers;
use crate::program::{Obstacle, Program, SET_ID};
use std::collections::BTreeSet;

/// The trap of a program into which no runtime can be preloaded.
pub fn obstacle(obstacle: Obstacle, headers: &Headers) -> Finding {
    let cause = obstacle.to_string();
    match obstacle {
        Obstacle::Static if headers.has_start_object => warning(
            "static",
            "it is statically linked with this runtime, so objc-run cannot start it".into(),
            "start it directly, and set any OBJC_ switches in its environment",
        ),
        Obstacle::Static => problem(
            "static",
            cause,
            "link it again: dynamically, or with `pkg-config --static --libs libobjc`",
        ),
        Obstacle::OtherCpu => {
            problem("other-cpu", cause, "check it with the objc-run that is built for its CPU")
        }
        Obstacle::OtherLoader => problem("other-loader", cause, "build it again for glibc"),
    }
}

/// The traps that keep objc-run from starting a program.
pub fn starting(program: &Program, headers: &Headers, process: &Process) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !program.is_executable() {
        let cause = "this user may not execute it".into();
        findings.push(problem("not-executable", cause, "add the permission with `chmod +x`"));
    }
    if let Some(loader) = headers.loader().filter(|loader| !loader.exists()) {
        let cause = format!("its loader, {}, does not exist", loader.display());
        findings.push(problem("missing-library", cause, "link it again on this machine"));
    }
    let unaided = process.unaided_runtime.as_ref();
    if program.is_privileged() {
        findings.push(if unaided.is_some_and(is_a_release_of_ours) {
            let cause = "it is set-id or has capabilities, and is linked to this runtime".into();
            warning("set-id", cause, "start it directly; it ignores every OBJC_ switch")
        } else {
            let fix = "link it with `pkg-config --libs libobjc`, or install libobjc-rs-default";
            problem("set-id", SET_ID.into(), fix)
        });
    }
    if let Some(unaided) = unaided.filter(|runtime| !is_a_release_of_ours(runtime)) {
        let only_we_have = |symbol: &&String| {
            let mut definers = process.images.iter().filter(|it| it.exports.contains(*symbol));
            !unaided.exports.contains(*symbol)
                && definers.next().is_some_and(|first| process.is_ours(first))
                && definers.next().is_none()
        };
        let users = process.images.iter().filter(|image| !image.abis.is_empty());
        let lacking: BTreeSet<_> = users.flat_map(|it| &it.imports).filter(only_we_have).collect();
        if !lacking.is_empty() {
            let lacking = some_of(lacking.into_iter().map(String::as_str));
            findings.push(warning(
                "needs-objc-run",
                format!("started directly it gets {}, which lacks {lacking}", name(unaided)),
                "start it with objc-run, or link it with `pkg-config --libs libobjc` for the rpath",
            ));
        }
    }
    findings
}

/// Only this runtime has the entry point that its start object calls.
fn is_a_release_of_ours(runtime: &Image) -> bool {
    runtime.exports.contains("__objc_load_image")
}
