//! A child and all that it starts, which end together: a process group, or on Windows a job.

use std::io;
use std::process::{Command, ExitStatus};

#[cfg(unix)]
pub struct Group(std::process::Child);

#[cfg(windows)]
pub struct Group(Box<dyn process_wrap::std::ChildWrapper>);

impl Group {
    #[cfg(unix)]
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn().map(Self)
    }

    #[cfg(windows)]
    pub fn spawn(command: Command) -> io::Result<Self> {
        use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};
        CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn().map(Self)
    }

    pub fn leader(&self) -> u32 {
        self.0.id()
    }

    /// How the child has ended, even if others of the group live on.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        #[cfg(windows)]
        return self.0.inner_mut().try_wait();
        #[cfg(unix)]
        self.0.try_wait()
    }

    pub fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
