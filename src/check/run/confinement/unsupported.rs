//! On macOS and Windows, a program has all the rights of the user.

use std::process::Command;

pub fn can_confine() -> bool {
    false
}

/// Does nothing: only on Linux is the environment hidden from a solution.
pub fn hide_environment(_command: &mut Command) {}

#[cfg(unix)]
impl super::Confinement {
    /// Starts `command` unconfined, as this system has no confinement.
    pub fn spawn(
        &self,
        command: &mut Command,
        _group: i32,
    ) -> std::io::Result<std::process::Child> {
        command.spawn()
    }
}
