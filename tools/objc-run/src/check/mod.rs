//! `--check`: says whether a program will work on this runtime, and if not, why.
//!
//! No code of the program or of its libraries ever runs: the answer comes from their files, and
//! from the loader's list of libraries.

mod image;
mod process;
mod report;
mod traps;

use crate::failure::Failure;
use crate::headers::{Headers, Linking};
use crate::program::{Obstacle, Program};
use process::{Process, unreadable};
use report::Report;
use std::ffi::OsStr;
use std::path::Path;

pub fn examine(name: &OsStr) -> Result<Report, Failure> {
    // Nothing is run, so a file in the working folder may be named without `./`.
    let Ok(program) =
        Program::find(name).or_else(|_| Program::find(Path::new(".").join(name).as_ref()))
    else {
        return Err(Failure::not_found(name));
    };
    let path = &program.path;
    let headers = Headers::read(path).map_err(|reason| unreadable(path, reason))?;
    if let Some(obstacle) = Obstacle::of(&headers) {
        let findings = vec![traps::obstacle(obstacle, &headers)];
        return Ok(Report { program: program.path, process: None, findings });
    }
    if headers.has_auditor {
        let reason = "it names an audit library, which the loader would run";
        return Err(Failure::own(format!("cannot check {}: {reason}", path.display())));
    }
    let process = Process::of(path, program.is_privileged())?;
    let is_library = matches!(headers.linking, Linking::Library);
    let mut findings =
        if is_library { Vec::new() } else { traps::starting(&program, &headers, &process) };
    findings.extend(traps::linking(&process, is_library));
    findings.extend(traps::mixing(&process));
    Ok(Report { program: program.path, process: Some(process), findings })
}
