//! A child process that cannot block us, flood us or outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::confinement::Confinement;
use super::group::Group;
use super::output::Output;
use super::usage::Usage;
use crate::system::monitor::Monitor;

/// Starts the lines of a driver's output that are meant for us.
const MARKER: &[u8] = b"@@dungeon ";
/// Longer lines are read in pieces.
const LONGEST_LINE: u64 = 4096;
const TICK: Duration = Duration::from_millis(5);
/// How long the pipes get to run dry once everything that should be writing to them is dead.
const DRAINING: Duration = Duration::from_secs(1);
pub const MAX_MEMORY: u64 = 1 << 30;
/// How often a program that keeps us waiting is looked at.
const WATCHING: Duration = Duration::from_millis(100);
/// A program that has used no processor time for this long is waiting for something.
const IDLE: Duration = Duration::from_secs(2);
/// How many times over a busy machine can stretch a time limit.
const MAX_STRETCH: u32 = 10;

pub enum Heard {
    /// A marked line, without its marker.
    Said(String),
    Ended(Ending),
}

pub enum Ending {
    Exited(ExitStatus),
    /// Out of time, and at work.
    TimedOut,
    /// Out of time, and doing nothing.
    Stalled,
    OutOfMemory,
}

/// Times one wait by the processor time used, so that a busy machine fails no program.
#[derive(Default)]
struct Stopwatch {
    limit: Duration,
    waited: Duration,
    looked_at: Duration,
    /// The processor time at the first look, which includes that of earlier dungeons.
    first: Option<Duration>,
    /// The latest processor time, and how long we had waited when it was first seen.
    latest: (Duration, Duration),
}

impl Stopwatch {
    fn new(limit: Duration) -> Self {
        Self { limit, ..Self::default() }
    }

    fn ending(&mut self, usage: impl FnOnce() -> Option<Usage>) -> Option<Ending> {
        if self.waited - self.looked_at < WATCHING.min(self.limit) {
            return None;
        }
        self.looked_at = self.waited;
        let Some(usage) = usage() else {
            return (self.waited >= self.limit).then_some(Ending::TimedOut);
        };
        if self.first.is_none() || usage.time != self.latest.0 {
            self.latest = (usage.time, self.waited);
        }
        let worked = usage.time.saturating_sub(*self.first.get_or_insert(usage.time));
        let is_overdue = self.waited >= self.limit.saturating_mul(MAX_STRETCH);
        if usage.memory > MAX_MEMORY {
            Some(Ending::OutOfMemory)
        } else if self.waited < self.limit {
            None
        } else if self.waited - self.latest.1 >= IDLE {
            Some(Ending::Stalled)
        } else {
            (worked >= self.limit || is_overdue).then_some(Ending::TimedOut)
        }
    }
}

/// Dropping it kills the child and all that the child started.
pub struct Process {
    group: Group,
    monitor: Monitor,
    input: Option<Sender<String>>,
    said: Receiver<String>,
    stdout: Arc<Mutex<Output>>,
    stderr: Arc<Mutex<Output>>,
    /// Empty once the process has been stopped.
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn start(
        mut command: Command,
        confinement: Option<&Confinement>,
        monitor: Monitor,
    ) -> io::Result<Self> {
        let (its_input, mut input_pipe) = io::pipe()?;
        let (output_pipe, its_output) = io::pipe()?;
        let (error_pipe, its_errors) = io::pipe()?;
        command.stdin(its_input).stdout(its_output).stderr(its_errors);
        let group = Group::spawn(command, confinement)?;
        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|s| input_pipe.write_all(s.as_bytes())));
        // One reply is awaited at a time, so there is no call to queue a flood of them.
        let (say, said) = mpsc::sync_channel(16);
        let stdout = Arc::default();
        let stderr = Arc::default();
        let hear = move |line: &[u8], kept: &mut Output| {
            let Some(reply) = line.strip_prefix(MARKER) else { return kept.push(line) };
            let reply = String::from_utf8_lossy(reply).trim().to_owned();
            // What it printed while loading is not about any dungeon.
            if reply == "ready" {
                *kept = Output::default();
            }
            let _ = say.try_send(reply);
        };
        let readers = vec![
            read(output_pipe, Arc::clone(&stdout), hear),
            read(error_pipe, Arc::clone(&stderr), |line, kept| kept.push(line)),
        ];
        Ok(Self { group, monitor, input: Some(input), said, stdout, stderr, readers })
    }

    pub fn send(&self, text: String) {
        // A program that has stopped reading shows up as an exit or a time-out.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Waits for a marked line or the end. A program that is over a limit is stopped.
    pub fn next(&mut self, limit: Duration) -> Result<Heard> {
        self.wait(&mut Stopwatch::new(limit))
    }

    /// Closes the input and waits for the end.
    pub fn finish(&mut self, limit: Duration) -> Result<Ending> {
        self.input = None;
        let mut stopwatch = Stopwatch::new(limit);
        loop {
            if let Heard::Ended(ending) = self.wait(&mut stopwatch)? {
                return Ok(ending);
            }
        }
    }

    fn wait(&mut self, stopwatch: &mut Stopwatch) -> Result<Heard> {
        loop {
            self.monitor.check()?;
            if let Some(ending) = stopwatch.ending(|| Usage::of_group(self.group.id())) {
                self.stop();
                return Ok(Heard::Ended(ending));
            }
            let start = Instant::now();
            let heard = self.said.recv_timeout(TICK);
            if heard == Err(RecvTimeoutError::Disconnected) {
                thread::sleep(TICK / 20);
            }
            // Time that we spend suspended by Ctrl-Z is not held against the program.
            stopwatch.waited += start.elapsed().min(TICK * 50);
            if let Ok(said) = heard {
                return Ok(Heard::Said(said));
            }
            // The end of its output is no sign: a grandchild can hold the pipes open.
            if let Some(status) = self.group.try_wait()? {
                self.stop();
                let last_word = self.said.try_recv();
                return Ok(last_word.map_or(Heard::Ended(Ending::Exited(status)), Heard::Said));
            }
        }
    }

    /// Kills whatever is left, and reads the last of its output.
    pub fn stop(&mut self) {
        if self.is_stopped() {
            return;
        }
        self.group.kill();
        let start = Instant::now();
        while !self.readers.iter().all(JoinHandle::is_finished) && start.elapsed() < DRAINING {
            thread::sleep(TICK / 20);
        }
        self.readers.clear();
    }

    pub fn is_stopped(&self) -> bool {
        self.readers.is_empty()
    }

    pub fn stdout(&self) -> Output {
        self.stdout.lock().map(|output| output.clone()).unwrap_or_default()
    }

    pub fn stderr(&self) -> Output {
        self.stderr.lock().map(|output| output.clone()).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

fn read(
    pipe: impl Read + Send + 'static,
    kept: Arc<Mutex<Output>>,
    keep: impl Fn(&[u8], &mut Output) + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            if let Ok(mut kept) = kept.lock() {
                keep(&line, &mut kept);
            }
            line.clear();
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds after which a limit of 5 ends a program that gets `percent` of a core.
    fn ended(percent: u32, memory: u64) -> (u64, Ending) {
        let mut stopwatch = Stopwatch::new(Duration::from_secs(5));
        loop {
            stopwatch.waited += WATCHING;
            let usage = Usage { memory, time: stopwatch.waited * percent / 100 };
            if let Some(ending) = stopwatch.ending(|| Some(usage)) {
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
