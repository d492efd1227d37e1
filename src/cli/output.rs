//! Results go to standard output, and notes and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anyhow::Result;

/// Writes a result. A reader that has gone away, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
