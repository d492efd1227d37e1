//! The thread that reads the terminal, and sends its keys, clicks and pastes to the event loop.

#[cfg(not(unix))]
mod console;
#[cfg_attr(not(unix), allow(dead_code))]
mod meaning;
#[cfg_attr(not(unix), allow(dead_code))]
mod sequences;
#[cfg(unix)]
mod tty;

use std::error::Error;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::arrival::Arrival;
use super::input::key_of;
use crate::app::keys::Key;
#[cfg(not(unix))]
use console::Keyboard;
#[cfg(unix)]
use tty::Keyboard;

pub struct Reader {
    resumed: Sender<()>,
}

impl Reader {
    /// Starts the thread that reads the terminal, and sends its input to `arrivals`.
    /// `background_due` is when the terminal should have named its background, if it was asked.
    pub fn start(arrivals: Sender<Arrival>, background_due: Option<Instant>) -> io::Result<Self> {
        let keyboard = Keyboard::open(background_due)?;
        let (resumed, await_resume) = channel();
        std::thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = forward_input(keyboard, &arrivals, &await_resume) {
                let _ = arrivals.send(Arrival::Failure(io::Error::other(error.to_string())));
            }
        })?;
        Ok(Self { resumed })
    }

    /// Goes on reading after a Ctrl-Z.
    pub fn resume(&self) {
        let _ = self.resumed.send(());
    }
}

/// The silence that ends a burst of so many keys. A typed key must not wait long to be sure that it
/// is alone, but a paste can come in pieces.
fn silence_that_ends_burst(keys_in_burst: usize) -> Duration {
    Duration::from_millis(if keys_in_burst < 3 { 1 } else { 10 })
}

/// Sends on all that the terminal gives, with an [`Arrival::BurstEnded`] after each burst of keys.
fn forward_input(
    mut keyboard: Keyboard,
    arrivals: &Sender<Arrival>,
    await_resume: &Receiver<()>,
) -> Result<(), Box<dyn Error>> {
    let mut keys_in_burst = 0;
    loop {
        if keys_in_burst > 0
            && !keyboard.has_input_within(silence_that_ends_burst(keys_in_burst))?
        {
            keys_in_burst = 0;
            arrivals.send(Arrival::BurstEnded)?;
        }
        for arrival in keyboard.read()? {
            let mut suspends = false;
            if let Arrival::Input(crossterm::event::Event::Key(key)) = arrival {
                keys_in_burst += 1;
                suspends = Key::CAN_SUSPEND && key_of(key) == Some(Key::SUSPEND);
            }
            arrivals.send(arrival)?;
            if suspends {
                // What is typed from now on is the shell's.
                await_resume.recv()?;
            }
        }
    }
}
