//! Keeps a solution and its compiler away from the user's files, other programs and the network.
//!
//! Only Linux does this. `linux/` has the two mechanisms: Landlock limits which files can be
//! opened, and seccomp refuses the system calls that Landlock does not cover.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod unsupported;

use std::path::PathBuf;

#[cfg(target_os = "linux")]
use linux as platform;
pub use platform::{can_confine, hide_environment};
#[cfg(not(target_os = "linux"))]
use unsupported as platform;

pub const RULE: &str = "\
A solution may read the files beside it, and write in its temporary folder,
which is its working folder. It may change no file's mode, owner or times, open
no socket and signal no other program.";

/// What one program may do, with all that it starts. Any may read the system's files and the
/// toolchains.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Confinement {
    /// The folder of the solution's file, where its imports are.
    pub solution_folder: Option<PathBuf>,
    /// More folders to read, which hold a toolchain or its libraries.
    pub libraries: Vec<PathBuf>,
    /// Folders to read and write.
    pub writable: Vec<PathBuf>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It only tells where a toolchain is, and never sees the solution. It may read any file.
    Finder,
    /// It runs none of the solution's code. It may set a file's mode, as a linker must.
    Compiler,
    Solution,
}

/// What confinement refused a program, such as `refused connection`, as guessed from the words of
/// its error output. `None` if they show no refusal.
pub fn refusal_in(errors: &[String]) -> Option<&'static str> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let text = errors.join("\n").to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&["not permitted", "eperm"]) {
        Some("refused signal")
    } else if !has(&["permission denied", "accessdenied", "eacces", "cross-device"]) {
        None
    } else if has(&["connect", "socket", "urlopen", "dial ", "listen"]) {
        Some("refused connection")
    } else {
        Some("refused write or read")
    }
}

/// `messages`, and if they show that confinement refused something, a last one that says what a
/// solution may do.
pub fn with_refusal_explained(mut messages: Vec<String>) -> Vec<String> {
    if let Some(name) = refusal_in(&messages) {
        messages.push(format!("That is a {name}.\n{RULE}"));
    }
    messages
}
