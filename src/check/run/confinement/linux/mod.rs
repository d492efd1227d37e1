//! Landlock and seccomp restrict the calling thread and all that it starts, for good. So each
//! program is started by a thread of its own.

mod environment;
mod files;
mod readable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64"))]
mod system_calls;

use std::process::{Child, Command};
use std::sync::LazyLock;
use std::{io, panic, thread};

use anyhow::Result;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::{Confinement, Role};
pub use environment::hide_environment;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")))]
mod system_calls {
    pub fn restrict_thread(_role: super::Role, _group: i32) -> anyhow::Result<()> {
        anyhow::bail!("there is no seccomp filter for this processor")
    }
}

static HAS_LANDLOCK: LazyLock<bool> = LazyLock::new(|| on_new_thread(files::has_landlock));
static HAS_SECCOMP: LazyLock<bool> =
    LazyLock::new(|| on_new_thread(|| system_calls::restrict_thread(Role::Solution, 0).is_ok()));

/// Whether this kernel has both Landlock and seccomp. If it has only one, that one is still used.
pub fn can_confine() -> bool {
    *HAS_LANDLOCK && *HAS_SECCOMP
}

impl Confinement {
    /// Starts `command` confined. The process group `group` is the only one that it may join.
    pub fn spawn(&self, command: &mut Command, group: i32) -> io::Result<Child> {
        let has_landlock = *HAS_LANDLOCK;
        let has_seccomp = *HAS_SECCOMP;
        on_new_thread(|| {
            if has_landlock {
                files::restrict_thread(self).map_err(io::Error::other)?;
            }
            if has_seccomp {
                system_calls::restrict_thread(self.role, group).map_err(io::Error::other)?;
            }
            give_up_capabilities().map_err(io::Error::other)?;
            command.spawn()
        })
    }
}

/// Drops all of this thread's capabilities but `DAC_OVERRIDE`, before it starts a program.
/// Root could otherwise lift its limit on processor time, set the clock or load a kernel module.
/// `DAC_OVERRIDE` lets it ignore file modes, and stays since a student's folder may be private.
fn give_up_capabilities() -> Result<()> {
    let mut sets = capabilities(None)?;
    if sets.permitted.is_empty() {
        return Ok(());
    }
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}

/// Runs `work` on a new thread and waits for it, so that its restrictions spare the caller.
fn on_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let outcome = thread::scope(|scope| scope.spawn(work).join());
    outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
}
