//! Runs a program on libobjc-rs, whichever Objective-C runtime it was linked to.

// Rust's start-up code would ignore SIGPIPE and reopen closed streams; the program inherits both.
#![no_main]

mod check;
mod failure;
mod headers;
mod loader;
mod options;
mod output;
mod program;
mod runtime;

use clap::{CommandFactory, Parser};
use failure::{Failure, NOT_FOUND};
use headers::Headers;
use loader::Listing;
use options::Options;
use program::{Obstacle, Program};
use runtime::{Installation, LIBOBJC2_STAND_IN};
use std::ffi::{OsString, c_int};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    let options = Options::try_parse().unwrap_or_else(|error| {
        _ = error.print();
        if error.use_stderr() {
            hint_at_globs();
        }
        std::process::exit(error.exit_code())
    });
    let failure = match act(&options) {
        Ok(status) => return status,
        Err(failure) => failure,
    };
    eprintln!("objc-run: {}", failure.message);
    if failure.status == NOT_FOUND {
        hint_at_globs();
    }
    failure.status
}

/// After a space, a glob is taken for the program or for an option.
fn hint_at_globs() {
    let is_bare = |word: &OsString| word == "--trace" || word == "--inspect";
    if let Some(option) = std::env::args_os().find(is_bare) {
        eprintln!("objc-run: to give a glob, write {}=GLOB", option.display());
    }
}

/// Does what the options ask, and returns the exit status.
fn act(options: &Options) -> Result<c_int, Failure> {
    let mut text = Vec::new();
    let mut status = 0;
    if options.man_page {
        clap_mangen::Man::new(Options::command()).render(&mut text).expect("memory is writable");
    } else if let Some(shell) = options.completion {
        clap_complete::generate(shell, &mut Options::command(), "objc-run", &mut text);
    } else if options.check {
        let report = check::examine(&options.command[0])?;
        text = if options.json { report.json() } else { report.text() }.into();
        status = (!report.is_well()).into();
    } else {
        return run(options);
    }
    let mut stdout = io::stdout();
    let written = stdout.write_all(&text).and_then(|()| stdout.flush());
    written.map(|()| status).map_err(|error| Failure::own(format!("cannot print: {error}")))
}

/// Replaces this process with the program, and so returns only on failure.
fn run(options: &Options) -> Result<c_int, Failure> {
    let (name, arguments) = options.command.split_first().expect("clap requires a program");
    let program = Program::find(name)?;
    let path = &program.path;
    if !program.is_executable() {
        return Err(Failure::refused(path, "not an executable file"));
    }
    // A script has no headers, nor has a file that we may run but not read.
    let headers = Headers::read(path).ok();
    if let Some(obstacle) = headers.as_ref().and_then(Obstacle::of) {
        return Err(Failure::refused(path, obstacle));
    }
    if program.gains_privileges() {
        return Err(Failure::refused(path, program::SET_ID));
    }
    let needs_libobjc2 = match headers.as_ref().map(Headers::loader) {
        Some(Some(loader)) => Listing::of(path, loader, &[])?.has(LIBOBJC2_STAND_IN),
        Some(None) => return Err(Failure::refused(path, "it is a library, not a program")),
        None => false,
    };
    let mut command = Command::new(path);
    command.arg0(name).args(arguments);
    command.envs(Installation::find()?.variables(needs_libobjc2)?).envs(options.switches()?);
    keep_sigpipe(&mut command);
    Err(Failure::starting(path, &command.exec()))
}

/// `Command` resets SIGPIPE, which our parent may have chosen to ignore.
fn keep_sigpipe(command: &mut Command) {
    // SAFETY: only the default action or "ignore" is ever installed, and `exec` does not fork.
    unsafe {
        let inherited = libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        command.pre_exec(move || {
            libc::signal(libc::SIGPIPE, inherited);
            Ok(())
        });
    }
}
