//! A child and all that it starts, which end together: a process group, or on Windows a job.
//! They also end if we are killed.

use std::io;
use std::process::{Command, ExitStatus};

use super::confinement::Confinement;

#[cfg(unix)]
pub struct Group {
    /// Leads the group, and kills it when its input closes. Only we hold the other end of that.
    guard: std::process::Child,
    child: std::process::Child,
}

#[cfg(unix)]
impl Group {
    /// Starts `command` in a new process group, which is killed even if we die first.
    pub fn spawn(mut command: Command, confinement: Option<&Confinement>) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // The guard leads the group. Its `read` returns when our end of its input closes, as it
        // does when we die, and it then kills the whole group.
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        let mut guard =
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let id = guard.id() as i32;
        command.process_group(id);
        let spawned = match confinement {
            Some(confinement) => confinement.spawn(&mut command, id),
            None => command.spawn(),
        };
        match spawned {
            Ok(child) => Ok(Self { guard, child }),
            Err(error) => {
                // Waiting closes the guard's input, which ends it.
                let _ = guard.wait();
                Err(error)
            }
        }
    }

    pub fn id(&self) -> u32 {
        self.guard.id()
    }

    /// How the child has ended, even if others of the group live on.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    pub fn kill(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        // A command that is not confined can have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = self.guard.wait();
    }
}

#[cfg(windows)]
pub struct Group(Box<dyn process_wrap::std::ChildWrapper>);

#[cfg(windows)]
impl Group {
    pub fn spawn(command: Command, _confinement: Option<&Confinement>) -> io::Result<Self> {
        use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};
        CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// How the child has ended, even if others of the job live on.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    pub fn kill(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
