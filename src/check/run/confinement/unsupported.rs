//! On macOS and Windows, a program has all the rights of the user.

use std::process::Command;

pub fn can_confine() -> bool {
    false
}

pub fn hide_environment(_command: &mut Command) {}

#[cfg(unix)]
impl super::Confinement {
    pub fn spawn(
        &self,
        command: &mut Command,
        _group: i32,
    ) -> std::io::Result<std::process::Child> {
        command.spawn()
    }
}
