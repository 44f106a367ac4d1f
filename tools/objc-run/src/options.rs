//! The command line, and the runtime's environment switches that it stands for.

use crate::{failure::Failure, loader::Variable, output};
use clap::{ArgGroup, Parser, ValueHint, builder::NonEmptyStringValueParser};
use clap_complete::Shell;
use std::ffi::OsString;
use std::path::PathBuf;

const DETAILS: &str = "\
Each option sets the environment switch named beside it. Programs that PROGRAM starts inherit the \
runtime and the switches. OBJC_HELP=YES lists all switches.

objc-run becomes PROGRAM, so the exit status and signals are PROGRAM's own. Otherwise the status \
is 2 for a wrong command line, 125 if objc-run failed, 126 if PROGRAM cannot run on this runtime \
(it is static or set-id, for instance), and 127 if PROGRAM was not found.

With --check the status is 0 if PROGRAM will work, 1 if it will not, and 125 if it cannot be read.";

#[derive(Parser)]
#[command(version, about, after_help = DETAILS, max_term_width = 100)]
#[command(override_usage = "objc-run [OPTIONS] PROGRAM [ARGS]...
       objc-run --check [--json] PROGRAM")]
#[command(group = ArgGroup::new("has_json").args(["profile", "check"]))]
pub struct Options {
    /// Do not run PROGRAM: say whether it will work on this runtime, and if not, why
    #[arg(long, conflicts_with_all = ["trace", "zombies", "leaks", "inspect", "output"])]
    pub check: bool,

    /// Log each send, or those whose "-[Class selector]" matches GLOB (OBJC_TRACE)
    #[arg(long, value_name = "GLOB", require_equals = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    trace: Option<Option<String>>,

    /// At exit, list the most-sent methods with their counts and shares (OBJC_PROFILE)
    #[arg(long)]
    profile: bool,

    /// Write the result of --check, or the profile (OBJC_PROFILE=json), as JSON
    #[arg(long, requires = "has_json")]
    pub json: bool,

    /// Keep freed objects, and stop with a backtrace when one is sent a message (OBJC_ZOMBIES)
    #[arg(long)]
    zombies: bool,

    /// At exit, count the live objects of each class (OBJC_LEAKS)
    #[arg(long)]
    leaks: bool,

    /// At exit, declare each loaded class, or those whose name matches GLOB (OBJC_INSPECT)
    #[arg(long, value_name = "GLOB", require_equals = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    inspect: Option<Option<String>>,

    /// Write traces and reports to FILE, emptied first, instead of standard error (OBJC_OUTPUT)
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Print the manual page
    #[arg(long, hide = true, exclusive = true)]
    pub man_page: bool,

    /// Print the completion script for a shell
    #[arg(long, hide = true, exclusive = true, value_name = "SHELL")]
    pub completion: Option<Shell>,

    /// The program to run, and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    #[arg(value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

impl Options {
    /// The variables that the options set. Empties the output file.
    pub fn switches(&self) -> Result<Vec<Variable>, Failure> {
        let flag = |on: bool| on.then(|| "YES".into());
        let glob = |option: &Option<Option<String>>| {
            option.as_ref().map(|glob| glob.as_deref().unwrap_or("YES").into())
        };
        let output = self.output.as_ref().map(|file| output::prepare(file, &self.command));
        let switches = [
            ("OBJC_TRACE", glob(&self.trace)),
            ("OBJC_PROFILE", if self.json { Some("json".into()) } else { flag(self.profile) }),
            ("OBJC_ZOMBIES", flag(self.zombies)),
            ("OBJC_LEAKS", flag(self.leaks)),
            ("OBJC_INSPECT", glob(&self.inspect)),
            ("OBJC_OUTPUT", output.transpose()?.map(Into::into)),
        ];
        Ok(switches.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }
}
