//! The thread that reads the terminal. After bytes that make no event, such as keypad 5, a read
//! blocks whatever its timeout, so it cannot share a thread with the clock and the signals.

use std::error::Error;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crossterm::event;

use super::Arrival;
use super::colours::{AnswerFilter, Filtered};
use super::input::{key_of, letter_of};
use crate::app::Event;
use crate::app::keys::Key;

pub struct Reader {
    resumed: Sender<()>,
}

impl Reader {
    pub fn start(arrivals: Sender<Arrival>) -> io::Result<Self> {
        let (resumed, await_resume) = channel();
        std::thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = read(&arrivals, &await_resume) {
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

/// The silence that ends a run of so many letters. One key must not wait to be sure that it is
/// alone, but a paste can come in pieces.
fn lull_after(letters: usize) -> Duration {
    Duration::from_millis(if letters < 3 { 1 } else { 10 })
}

fn read(arrivals: &Sender<Arrival>, await_resume: &Receiver<()>) -> Result<(), Box<dyn Error>> {
    let (mut filter, mut letters) = (AnswerFilter::default(), 0);
    loop {
        if letters > 0 && !event::poll(lull_after(letters))? {
            letters = 0;
            arrivals.send(Arrival::Lull)?;
        }
        let inputs = match filter.take(event::read()?) {
            Filtered::Input(inputs) => inputs,
            Filtered::Answer(background) => {
                arrivals.send(Arrival::Event(Event::Background(background)))?;
                continue;
            }
        };
        for input in inputs {
            let key = key_of(&input);
            letters += usize::from(key.and_then(letter_of).is_some());
            arrivals.send(Arrival::Input(input))?;
            // What is typed from now on is the shell's.
            if Key::CAN_SUSPEND && key == Some(Key::SUSPEND) {
                await_resume.recv()?;
            }
        }
    }
}
