//! What the runtime can show of a running program: its sends, objects and classes.

mod declare;
pub mod objects;
pub mod sends;

use crate::sys::lock::{Locked, Rank};
use crate::sys::options::Switch;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use wildmatch::WildMatch;

static OUTPUT: Locked<Option<File>> = Locked::new(Rank::Reports, None);

/// Acts on the environment's switches.
pub fn start() {
    if let Some(path) = Switch::Output.argument().filter(|_| Switch::Output.is_on()) {
        match File::options().create(true).append(true).open(OsStr::from_bytes(path.bytes())) {
            Ok(file) => *OUTPUT.lock() = Some(file),
            Err(error) => log!("cannot write to {path}: {error}"),
        }
    }
    sends::start();
    objects::start();
    use Switch::{Inspect, Leaks, Profile, Trace, Zombies};
    if Switch::any_is_on([Trace, Profile, Leaks, Inspect, Zombies]) {
        crate::sys::at_exit(finish);
    }
}

extern "C" fn finish() {
    if Switch::Trace.is_on() {
        write(&sends::trace_summary().unwrap_or_default());
    }
    if Switch::Inspect.is_on() {
        write(&declare::classes(&glob(Switch::Inspect)));
    }
    if Switch::Profile.is_on() {
        write(&sends::profile());
    }
    write(&objects::summary());
}

/// One write, so that threads' lines do not mingle.
fn write(text: &str) {
    match &mut *OUTPUT.lock() {
        Some(file) => drop(file.write_all(text.as_bytes())),
        None => crate::sys::log::write_stderr(text.as_bytes()),
    }
}

/// A report's opening line.
fn heading(text: std::fmt::Arguments) -> String {
    format!("objc[{}]: {text}\n", std::process::id())
}

/// Such as `1 send` or `2 sends`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A switch's pattern, in which `*` and `?` are wild.
fn glob(switch: Switch) -> WildMatch {
    WildMatch::new(&switch.argument().map_or("*".into(), |pattern| pattern.to_string()))
}
