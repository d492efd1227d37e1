//! Keeps a solution and its compiler from changing anything outside their temporary folder.
//!
//! Landlock restricts the calling thread and all that it starts, for good. So each program is
//! started by a thread of its own.

use std::path::PathBuf;
use std::{io, thread};

pub const RULE: &str = "A solution may write only in its temporary folder, which is its working \
                        folder,\nand may open no connection and signal no other program.";

/// Whether this system can confine every kind of write.
pub fn is_available() -> bool {
    thread::spawn(|| restrict_thread(&[]).unwrap_or(false)).join().unwrap_or(false)
}

/// What `start` starts can write only in and below `writable`, as far as the system enforces that.
pub fn confined<T: Send>(
    writable: &[PathBuf],
    start: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let restricted = || match restrict_thread(writable) {
        Err(error) if is_available() => Err(io::Error::other(error)),
        _ => start(),
    };
    thread::scope(|scope| scope.spawn(restricted).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Says whether truncation is among what is restricted. It is the last way to lose a file's text.
#[cfg(target_os = "linux")]
fn restrict_thread(writable: &[PathBuf]) -> anyhow::Result<bool> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
        Scope, path_beneath_rules,
    };
    // An older kernel enforces the part that it knows.
    const NEWEST: ABI = ABI::V10;
    let writes = AccessFs::from_write(NEWEST);
    // We write to the folder too, so a link there would lead us outside, and a pipe would hang us.
    let odd_files =
        AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeBlock | AccessFs::MakeChar;
    let allowed = writes & !odd_files;
    let status = Ruleset::default()
        .handle_access(writes)?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(writable, allowed))?
        .add_rules(path_beneath_rules(["/dev/null"], allowed))?
        .restrict_self()?
        .landlock;
    Ok(
        matches!(status, LandlockStatus::Available { effective_abi, .. } if effective_abi >= ABI::V3),
    )
}

#[cfg(not(target_os = "linux"))]
fn restrict_thread(_writable: &[PathBuf]) -> anyhow::Result<bool> {
    Ok(false)
}

/// The name of what a program was refused, if its error output tells of that.
pub fn refusal_in(errors: &[String]) -> Option<&'static str> {
    let text = errors.join("\n").to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let name = if has(&["not permitted", "eperm"]) {
        "refused signal"
    } else if !has(&["permission denied", "accessdenied", "cross-device"]) {
        return None;
    } else if has(&["connect", "socket", "urlopen", "dial ", "listen"]) {
        "refused connection"
    } else {
        "refused write"
    };
    is_available().then_some(name)
}
