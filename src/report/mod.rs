//! What the runtime can show of a running program: its sends, objects, pools and classes.
//! While its switch is off, a report costs one test of a bit and changes nothing.

#[macro_use]
mod text;

mod declare;
pub mod objects;
pub mod pools;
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
    use Switch::{Inspect, Leaks, Profile, Trace, Zombies};
    if Switch::any_is_on(const { Switch::set(&[Trace, Profile, Leaks, Inspect, Zombies]) }) {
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

/// Writes the text in one call, so that the lines of different threads do not mingle.
#[inline(never)]
fn write(text: &str) {
    let mut output = OUTPUT.lock();
    if let Some(file) = &mut *output {
        let Err(error) = file.write_all(text.as_bytes()) else { return };
        log!("cannot write to the file of OBJC_OUTPUT, so the rest follows here: {error}");
        *output = None;
    }
    crate::sys::log::write_stderr(text.as_bytes());
}

/// A report's opening line.
#[inline(never)]
fn heading(text: std::fmt::Arguments) -> String {
    format!("objc[{}]: {text}\n", std::process::id())
}

/// A switch's pattern, in which `*` and `?` are wild.
#[inline(never)]
fn glob(switch: Switch) -> WildMatch {
    WildMatch::new(&switch.argument().map_or("*".into(), |pattern| pattern.to_string()))
}
