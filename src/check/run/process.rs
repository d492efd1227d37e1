//! A child process that cannot block us, flood us or outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::confinement::Confinement;
use super::group::Group;
use super::output::Output;
use super::stopwatch::{Ending, Stopwatch};
use super::usage::Usage;
use crate::system::monitor::Monitor;

/// Starts the lines of a driver's output that are meant for us.
const MARKER: &[u8] = b"@@dungeon ";
/// Longer lines are read in pieces.
const LONGEST_LINE: u64 = 4096;
const TICK: Duration = Duration::from_millis(5);
/// How long the pipes get to run dry once everything that should be writing to them is dead.
const DRAINING: Duration = Duration::from_secs(1);
/// A longer gap between two ticks means that we were suspended, as by Ctrl-Z.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// The pause between two looks at something that is about to happen.
const MOMENT: Duration = Duration::from_micros(250);

/// What a wait for a process brought.
pub enum Heard {
    /// A marked line, without its marker.
    Said(String),
    Ended(Ending),
}

/// A running child. Dropping it kills the child and all that the child started.
pub struct Process {
    group: Group,
    monitor: Monitor,
    input: Option<Sender<String>>,
    /// The lines of its output that start with [`MARKER`].
    said: Receiver<String>,
    stdout: Arc<Mutex<Output>>,
    stderr: Arc<Mutex<Output>>,
    /// Empty once the process has been stopped.
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    /// Starts `command`, with threads that feed its input and read its output so it cannot block
    /// us.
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
        thread::spawn(move || {
            to_write.iter().try_for_each(|text| input_pipe.write_all(text.as_bytes()))
        });
        // One reply is awaited at a time, so a flood of them is dropped and not queued.
        const MAX_QUEUED_REPLIES: usize = 16;
        let (say, said) = mpsc::sync_channel(MAX_QUEUED_REPLIES);
        let stdout = Arc::default();
        let stderr = Arc::default();
        let pass_on_reply_or_keep = move |line: &[u8], kept: &mut Output| {
            let Some(reply) = line.strip_prefix(MARKER) else { return kept.push(line) };
            let reply = String::from_utf8_lossy(reply).trim().to_owned();
            // What it printed while loading is not about any dungeon.
            if reply == "ready" {
                *kept = Output::default();
            }
            let _ = say.try_send(reply);
        };
        let readers = vec![
            read_lines(output_pipe, Arc::clone(&stdout), pass_on_reply_or_keep),
            read_lines(error_pipe, Arc::clone(&stderr), |line, kept| kept.push(line)),
        ];
        Ok(Self { group, monitor, input: Some(input), said, stdout, stderr, readers })
    }

    /// Queues `text` for the program's standard input, without waiting.
    pub fn send(&self, text: String) {
        // A program that has stopped reading shows up as an exit or a time-out.
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Waits for the driver's next reply, a line that starts with [`MARKER`], or for the program's
    /// end. A program that goes over its time or memory is stopped.
    pub fn next_reply(&mut self, limit: Duration) -> Result<Heard> {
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

    /// Waits for a line that starts with [`MARKER`], or for the program's end. It stops the program
    /// when `stopwatch` finds it over its time or memory.
    fn wait(&mut self, stopwatch: &mut Stopwatch) -> Result<Heard> {
        loop {
            self.monitor.check()?;
            if let Some(ending) = stopwatch.reason_to_stop(|| Usage::of_group(self.group.id())) {
                self.stop();
                return Ok(Heard::Ended(ending));
            }
            let start = Instant::now();
            let heard = self.said.recv_timeout(TICK);
            if heard == Err(RecvTimeoutError::Disconnected) {
                // Its output has closed, so the line above no longer waits.
                thread::sleep(MOMENT);
            }
            // Time that we spend suspended by Ctrl-Z is not held against the program.
            stopwatch.waited += start.elapsed().min(LONGEST_TICK);
            if let Ok(said) = heard {
                return Ok(Heard::Said(said));
            }
            // The end of its output is no sign: a grandchild can hold the pipes open.
            if let Some(status) = self.group.try_wait()? {
                self.stop();
                return Ok(match self.said.try_recv() {
                    Ok(last_reply) => Heard::Said(last_reply),
                    Err(_) => Heard::Ended(Ending::Exited(status)),
                });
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
            thread::sleep(MOMENT);
        }
        self.readers.clear();
    }

    /// Whether [`Self::stop`] has run, which leaves no readers.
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

/// Starts a thread that gives `keep` each line of `pipe`, with the output to keep it in.
fn read_lines(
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
