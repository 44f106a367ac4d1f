//! Runs a program on libobjc-rs, whichever Objective-C runtime it was linked to.

// Rust's start-up code would ignore SIGPIPE and reopen closed streams; the program inherits both.
#![no_main]

mod options;
mod program;
mod runtime;

use clap::{CommandFactory, Parser};
use options::Options;
use program::Program;
use std::ffi::{OsStr, OsString, c_int};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Why the program was not started. The statuses are those of env(1).
struct Failure {
    status: c_int,
    message: String,
}

const NOT_FOUND: c_int = 127;

impl Failure {
    fn own(message: String) -> Self {
        Self { status: 125, message }
    }

    fn refused(program: &Path, reason: &str) -> Self {
        Self { status: 126, message: format!("{}: {reason}", program.display()) }
    }

    fn not_found(program: &OsStr) -> Self {
        Self { status: NOT_FOUND, message: format!("{}: not found", program.display()) }
    }

    fn starting(program: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound if program.exists() => {
                Self::refused(program, "its interpreter was not found")
            }
            io::ErrorKind::NotFound => Self::not_found(program.as_os_str()),
            _ => Self::refused(program, &error.to_string()),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    let options = Options::try_parse().unwrap_or_else(|error| {
        _ = error.print();
        if error.use_stderr() {
            hint_at_globs();
        }
        std::process::exit(error.exit_code())
    });
    let outcome = if options.man_page { print_man_page() } else { run(&options) };
    let Err(failure) = outcome else { return 0 };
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

fn print_man_page() -> Result<(), Failure> {
    clap_mangen::Man::new(Options::command())
        .render(&mut io::stdout())
        .map_err(|error| Failure::own(format!("cannot print the manual page: {error}")))
}

/// Replaces this process with the program, and so returns only on failure.
fn run(options: &Options) -> Result<(), Failure> {
    let (name, arguments) = options.command.split_first().expect("clap requires a program");
    let program = Program::find(name)?;
    let mut command = Command::new(&program.path);
    command.arg0(name).args(arguments);
    command.envs(runtime::loader_variables(&program)?).envs(options.switches()?);
    keep_sigpipe(&mut command);
    Err(Failure::starting(&program.path, &command.exec()))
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
