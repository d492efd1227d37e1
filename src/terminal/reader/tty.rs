//! A Unix terminal, which sends bytes.
//!
//! crossterm could read them, but it takes `ESC ESC` for one key, and an `ESC` at the end of a read
//! for the Esc key. In both cases the rest of an escape sequence would then run as typed letters.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::{Duration, Instant};

use filedescriptor::{POLLIN, poll, pollfd};

use super::sequences::Splitter;
use crate::terminal::arrival::Arrival;

pub struct Keyboard {
    tty: File,
    splitter: Splitter,
}

impl Keyboard {
    /// Opens the terminal, even if standard input is a pipe that the dungeon came through.
    pub fn open(background_due: Option<Instant>) -> io::Result<Self> {
        let tty = if io::stdin().is_terminal() {
            io::stdin().as_fd().try_clone_to_owned()?.into()
        } else {
            File::open("/dev/tty")?
        };
        Ok(Self { tty, splitter: Splitter::new(background_due) })
    }

    pub fn has_input_within(&self, time: Duration) -> io::Result<bool> {
        self.await_input(Some(time))
    }

    /// Waits for bytes, or for the silence that settles those held back, and gives what they mean.
    pub fn read(&mut self) -> io::Result<Vec<Arrival>> {
        if !self.await_input(self.splitter.wait_limit())? {
            return Ok(self.splitter.stop_waiting());
        }
        let mut bytes = [0; 4096];
        match self.tty.read(&mut bytes)? {
            0 => Err(io::Error::new(ErrorKind::UnexpectedEof, "the terminal has closed")),
            len => Ok(self.splitter.feed(&bytes[..len])),
        }
    }

    /// Whether bytes came within `limit`. With no limit it waits until they do.
    fn await_input(&self, limit: Option<Duration>) -> io::Result<bool> {
        let mut watched = [pollfd { fd: self.tty.as_raw_fd(), events: POLLIN, revents: 0 }];
        loop {
            match poll(&mut watched, limit) {
                Ok(ready) => return Ok(ready > 0),
                Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
                    if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }
}
