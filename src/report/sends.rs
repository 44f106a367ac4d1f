//! Traces, profiles and Apple's message log. While any is on nothing is cached, so that every
//! send takes the slow path; while all are off they cost a send nothing.

use super::text::{Row, counted, decimal, json_string, sorted};
use super::{glob, heading, write};
use crate::model::{Class, Name, Registry, keep_text};
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::options::{self, Switch};
use crate::sys::thread;
use once_cell::race::OnceBox;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::iter::{once, repeat};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use wildmatch::WildMatch;

const TABLE_ROWS: usize = 40;

static TRACED: OnceBox<WildMatch> = OnceBox::new();
static HAS_TRACED: AtomicBool = AtomicBool::new(false);
static LOGS_MESSAGES: AtomicBool = AtomicBool::new(false);
/// The log, and the id of the process that opened it: a forked child opens a log of its own.
static MESSAGE_LOG: Locked<Option<(u32, File)>> = Locked::new(Rank::Reports, None);
/// The number of sends, by sign, class name and selector. The name outlives a disposed class.
static COUNTS: Locked<Map<(char, Name, Name), u64>> = Locked::new(Rank::Reports, map::new());

pub(super) fn start() {
    if Switch::Trace.is_on() {
        TRACED.get_or_init(|| Box::new(glob(Switch::Trace)));
    }
    if Switch::Profile.is_on() {
        extern "C" fn start_afresh() {
            COUNTS.lock().clear();
        }
        crate::sys::lock::in_forked_child(start_afresh);
    }
}

#[inline]
pub fn are_watched() -> bool {
    Switch::Trace.is_on() || Switch::Profile.is_on() || LOGS_MESSAGES.load(Relaxed)
}

pub fn log_messages(on: bool) {
    let mut registry = Registry::lock();
    if !LOGS_MESSAGES.swap(on, Relaxed) && on {
        registry.flush_caches(None);
    }
}

/// `receiver` is the receiver's class, and `searched` is where the search starts.
#[cold]
pub fn note(receiver: Class, searched: Class, name: Name) {
    let sign = receiver.sign();
    if let Some(pattern) = TRACED.get() {
        let send = format!("{sign}[{searched} {name}]");
        if pattern.matches(&send) {
            HAS_TRACED.store(true, Relaxed);
            write(&format!("[{}] {send}\n", thread::kernel_id()));
        }
    }
    let owner = Registry::lock().method(searched, name).map(|(_, owner)| owner);
    if Switch::Profile.is_on() {
        let class = Name::new(keep_text(owner.unwrap_or(searched).name()));
        *COUNTS.lock().entry((sign, class, name)).or_default() += 1;
    }
    if let Some(owner) = owner.filter(|_| LOGS_MESSAGES.load(Relaxed))
        && let Err(error) = append_to_log(&format!("{sign} {receiver} {owner} {name}\n"))
    {
        LOGS_MESSAGES.store(false, Relaxed);
        log!("cannot write the message log: {error}");
    }
}

fn append_to_log(line: &str) -> io::Result<()> {
    let (mut log, process) = (MESSAGE_LOG.lock(), std::process::id());
    let (_, file) = match log.take().filter(|&(opener, _)| opener == process) {
        Some(open) => log.insert(open),
        None => log.insert((process, open_log(process)?)),
    };
    file.write_all(line.as_bytes())
}

/// Refuses a link, or a file that someone else has planted.
fn open_log(process: u32) -> io::Result<File> {
    let folder = options::variable(c"TMPDIR").map_or(&b"/tmp"[..], |folder| folder.bytes());
    let path = Path::new(OsStr::from_bytes(folder)).join(format!("msgSends-{process}"));
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let file =
        File::options().create(true).append(true).mode(0o600).custom_flags(flags).open(path)?;
    let status = file.metadata()?;
    // SAFETY: the call has no preconditions.
    let is_ours =
        status.is_file() && status.nlink() == 1 && status.uid() == unsafe { libc::geteuid() };
    if is_ours { Ok(file) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// Explains a trace that its glob has left empty.
pub(super) fn trace_summary() -> Option<String> {
    let glob = Switch::Trace.argument().filter(|_| !HAS_TRACED.load(Relaxed))?;
    Some(heading(format_args!(
        "no send matched {glob}: a glob must cover all of -[Class selector]"
    )))
}

pub(super) fn profile() -> String {
    let entry = |(&(sign, class, name), &count)| (count, format!("{sign}[{class} {name}]"));
    let rows = sorted(&mut COUNTS.lock().iter().map(entry));
    let total = rows.iter().map(Row::count).sum();
    if Switch::Profile.argument().is_some() {
        as_json(&rows, total)
    } else {
        as_table(&rows, total)
    }
}

fn as_json(rows: &[Row], total: u64) -> String {
    let mut text = String::from(r#"{"methods":["#);
    for (row, comma) in rows.iter().zip(once("").chain(repeat(","))) {
        let (count, method) = (row.count(), json_string(&row.name));
        let share = decimal(c"%.17g", count as f64 / total as f64);
        append!(text, r#"{comma}{{"count":{count},"method":{method},"share":{share}}}"#);
    }
    append!(text, "],\"pid\":{},\"sends\":{total}}}\n", std::process::id());
    text
}

fn as_table(rows: &[Row], total: u64) -> String {
    let methods = counted(rows.len() as u64, "method");
    let mut text = heading(format_args!("{} to {methods}", counted(total, "send")));
    let mut add_line = |count: u64, label: &dyn Display| {
        let percent = decimal(c"%.1f", count as f64 / total as f64 * 100.0);
        append!(text, "{count:>12} {percent:>5}%  {label}\n");
    };
    let shown = if rows.len() > TABLE_ROWS { TABLE_ROWS - 1 } else { rows.len() };
    let (shown, others) = rows.split_at_checked(shown).unwrap_or_default();
    shown.iter().for_each(|row| add_line(row.count(), &row.name));
    if !others.is_empty() {
        let count = others.iter().map(Row::count).sum();
        add_line(count, &format_args!("{} other methods, which --json lists", others.len()));
    }
    text
}
