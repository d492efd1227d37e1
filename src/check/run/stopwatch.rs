//! Decides when a program is over its limits. Its time is the processor time that it gets, so a
//! busy machine fails no program.

use std::process::ExitStatus;
use std::time::Duration;

use super::usage::Usage;

pub const MAX_MEMORY: u64 = 1 << 30;
/// How often a program that keeps us waiting is measured.
const MEASURING_INTERVAL: Duration = Duration::from_millis(100);
/// A program that has used no processor time for this long is waiting for something.
const IDLE: Duration = Duration::from_secs(2);
/// How many times over a busy machine can stretch a time limit.
const MAX_STRETCH: u32 = 10;

/// Why a program is no longer running.
pub enum Ending {
    Exited(ExitStatus),
    /// Out of time, and at work.
    TimedOut,
    /// Out of time, and doing nothing.
    Stalled,
    OutOfMemory,
}

/// Times one wait for a program.
#[derive(Default)]
pub struct Stopwatch {
    limit: Duration,
    /// How long we have waited by the clock. The caller moves it on.
    pub waited: Duration,
    /// The value of `waited` at the latest measuring.
    measured_at: Duration,
    /// The value of `waited` when the processor time was last seen to grow.
    busy_at: Duration,
    /// The processor time at the first measuring, which includes that of earlier dungeons.
    first_cpu_time: Option<Duration>,
    latest_cpu_time: Option<Duration>,
}

impl Stopwatch {
    pub fn new(limit: Duration) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Why the program must be stopped now, if it must. It is out of time once both the clock and
    /// its processor time have reached the limit, so that a busy machine does not fail it.
    /// `measure` is called only now and then, and where it gives nothing the clock alone decides.
    pub fn reason_to_stop(&mut self, measure: impl FnOnce() -> Option<Usage>) -> Option<Ending> {
        if self.waited - self.measured_at < MEASURING_INTERVAL.min(self.limit) {
            return None;
        }
        self.measured_at = self.waited;
        let Some(usage) = measure() else {
            return (self.waited >= self.limit).then_some(Ending::TimedOut);
        };
        if self.latest_cpu_time != Some(usage.time) {
            self.latest_cpu_time = Some(usage.time);
            self.busy_at = self.waited;
        }
        let first_cpu_time = *self.first_cpu_time.get_or_insert(usage.time);
        let worked = usage.time.saturating_sub(first_cpu_time);
        let is_idle = self.waited - self.busy_at >= IDLE;
        let is_overdue = self.waited >= self.limit.saturating_mul(MAX_STRETCH);
        if usage.memory > MAX_MEMORY {
            Some(Ending::OutOfMemory)
        } else if self.waited < self.limit {
            None
        } else if is_idle {
            Some(Ending::Stalled)
        } else {
            (worked >= self.limit || is_overdue).then_some(Ending::TimedOut)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds after which a limit of 5 ends a program that gets `percent` of a core.
    fn ended(percent: u32, memory: u64) -> (u64, Ending) {
        let mut stopwatch = Stopwatch::new(Duration::from_secs(5));
        loop {
            stopwatch.waited += MEASURING_INTERVAL;
            let usage = Usage { memory, time: stopwatch.waited * percent / 100 };
            if let Some(ending) = stopwatch.reason_to_stop(|| Some(usage)) {
                return (stopwatch.waited.as_secs(), ending);
            }
        }
    }

    #[test]
    fn only_the_time_that_a_program_gets_counts_against_it() {
        assert!(matches!(ended(100, 0), (5, Ending::TimedOut)));
        assert!(matches!(ended(200, 0), (5, Ending::TimedOut)));
        assert!(matches!(ended(25, 0), (20, Ending::TimedOut)));
        assert!(matches!(ended(1, 0), (50, Ending::TimedOut)));
        assert!(matches!(ended(0, 0), (5, Ending::Stalled)));
        assert!(matches!(ended(100, MAX_MEMORY + 1), (0, Ending::OutOfMemory)));
    }
}
