//! A limit on processor time that the kernel enforces, as the last resort. It ends an endless
//! program while we are suspended, or one that has left its group. Our own limits come first.

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct CpuLimit {
    /// How long the process can keep every core busy.
    per_core: Duration,
}

impl CpuLimit {
    /// A limit far enough above `timeout`, the time for one wait, that our own stopwatch ends a
    /// slow process before the kernel does.
    pub fn above(timeout: Duration) -> Self {
        const SAFETY_FACTOR: u32 = 4;
        const SPARE: Duration = Duration::from_secs(10);
        Self { per_core: timeout.saturating_mul(SAFETY_FACTOR).saturating_add(SPARE) }
    }

    /// Whether so much `work` is well within the limit. Half is left for starting and loading.
    pub fn has_room_for(self, work: Duration) -> bool {
        work <= self.per_core / 2
    }

    /// A command that runs `program` under the limit. Windows has none: there, a job ends with us.
    ///
    /// A shell sets the limit and then becomes the program. Were it set from outside, the program
    /// could start another first.
    pub fn command(self, program: &Path) -> Command {
        if cfg!(windows) {
            return Command::new(program);
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let seconds = self.per_core.as_secs().saturating_mul(cores as u64).min(i32::MAX as u64);
        // `ulimit` fails where the user already has a lower limit, and that one then holds.
        let script = format!(r#"ulimit -t {seconds} 2>/dev/null; exec "$@""#);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &script, "sh"]).arg(program);
        shell
    }
}
