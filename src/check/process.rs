//! A child process that cannot block us, flood us or outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::interrupt::Interrupt;
use super::output::Output;

/// Starts the lines of a driver's output that are meant for us.
const MARKER: &[u8] = b"@@dungeon ";
/// Longer lines are read in pieces.
const LONGEST_LINE: u64 = 4096;
const TICK: Duration = Duration::from_millis(5);
/// How long the pipes get to run dry once everything that should be writing to them is dead.
const DRAINING: Duration = Duration::from_secs(1);

pub enum Event {
    /// A marked line, without its marker.
    Said(String),
    Exited(ExitStatus),
    TimedOut,
}

/// Dropping it kills the child and all that the child started.
pub struct Process {
    child: Child,
    interrupt: Interrupt,
    input: Option<Sender<String>>,
    said: Receiver<String>,
    stdout: Arc<Mutex<Output>>,
    stderr: Arc<Mutex<Output>>,
    /// Empty once the process has been stopped.
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn start(command: &mut Command, interrupt: &Interrupt) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (input, to_write) = mpsc::channel::<String>();
        if let Some(mut pipe) = child.stdin.take() {
            thread::spawn(move || to_write.iter().try_for_each(|s| pipe.write_all(s.as_bytes())));
        }
        // One reply is awaited at a time, so there is no call to queue a flood of them.
        let (say, said) = mpsc::sync_channel(16);
        let (stdout, stderr) = <(Arc<_>, Arc<_>)>::default();
        let hear = move |line: &[u8]| {
            if let Some(reply) = line.strip_prefix(MARKER) {
                let _ = say.try_send(String::from_utf8_lossy(reply).trim().to_owned());
            }
        };
        let readers = [
            child.stdout.take().map(|pipe| read(pipe, Arc::clone(&stdout), hear)),
            child.stderr.take().map(|pipe| read(pipe, Arc::clone(&stderr), |_| {})),
        ];
        let readers = readers.into_iter().flatten().collect();
        let interrupt = interrupt.clone();
        Ok(Self { child, interrupt, input: Some(input), said, stdout, stderr, readers })
    }

    pub fn send(&self, text: String) {
        // A program that has stopped reading shows up as an exit or a time-out.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Waits for a marked line or the exit.
    pub fn next(&mut self, limit: Duration) -> Result<Event> {
        self.wait(limit, |said| Some(Event::Said(said)))
    }

    /// Closes the input and waits for the exit. `None` is a time-out.
    pub fn finish(&mut self, limit: Duration) -> Result<Option<ExitStatus>> {
        self.input = None;
        let event = self.wait(limit, |_| None)?;
        self.stop();
        Ok(if let Event::Exited(status) = event { Some(status) } else { None })
    }

    fn wait(&mut self, limit: Duration, heard: fn(String) -> Option<Event>) -> Result<Event> {
        let mut waited = Duration::ZERO;
        while waited < limit {
            self.interrupt.check()?;
            let start = Instant::now();
            match self.said.recv_timeout(TICK).map(heard) {
                Ok(Some(event)) => return Ok(event),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 20),
                _ => {}
            }
            // The end of its output is no sign: a grandchild can hold the pipes open.
            if let Some(status) = self.child.try_wait()? {
                return Ok(Event::Exited(status));
            }
            // Time that we spend suspended by Ctrl-Z is not held against the program.
            waited += start.elapsed().min(TICK * 50);
        }
        Ok(Event::TimedOut)
    }

    /// Kills whatever is left, and reads the last of its output.
    pub fn stop(&mut self) {
        if self.readers.is_empty() {
            return;
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        let start = Instant::now();
        while !self.readers.iter().all(JoinHandle::is_finished) && start.elapsed() < DRAINING {
            thread::sleep(TICK / 20);
        }
        self.readers.clear();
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
    hear: impl Fn(&[u8]) + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            if let Ok(mut kept) = kept.lock() {
                kept.push(&line);
            }
            hear(&line);
            line.clear();
        }
    })
}
