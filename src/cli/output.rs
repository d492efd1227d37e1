//! Results go to standard output, and notes, questions and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::system::signals;

/// Writes a result. A reader that has gone away, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic when that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Asks a question with yes or no for an answer. With no terminal to ask on, the answer is no.
pub fn ask(question: &str) -> Result<bool> {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return Ok(false);
    }
    let stop = signals::stop_flag()?;
    write!(io::stderr(), "{question} [y/N] ")?;
    // Ctrl-C only sets `stop`, so that pending files are removed, and would not end a read.
    let reading = thread::Builder::new().spawn(|| io::stdin().lines().next())?;
    while !reading.is_finished() {
        ensure!(!stop.load(Ordering::Relaxed), "interrupted");
        thread::sleep(Duration::from_millis(20));
    }
    let Ok(Some(Ok(answer))) = reading.join() else { return Ok(false) };
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
