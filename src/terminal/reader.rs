//! The thread that reads the terminal. After bytes that make no event, such as keypad 5, a read
//! blocks whatever its timeout, so it cannot share a thread with the clock and the signals.

use std::error::Error;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crossterm::event;

use super::arrival::Arrival;
use super::colours::AnswerFilter;
use super::input::key_of;
use crate::app::Event;
use crate::app::keys::Key;

pub struct Reader {
    resumed: Sender<()>,
}

impl Reader {
    pub fn start(arrivals: Sender<Arrival>, background_due: Option<Instant>) -> io::Result<Self> {
        let (resumed, await_resume) = channel();
        std::thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = read(AnswerFilter::new(background_due), &arrivals, &await_resume) {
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

/// The silence that ends a run of so many keys. One key must not wait to be sure that it is alone,
/// but a paste can come in pieces.
fn lull_after(keys: usize) -> Duration {
    Duration::from_millis(if keys < 3 { 1 } else { 10 })
}

fn read(
    mut filter: AnswerFilter,
    arrivals: &Sender<Arrival>,
    await_resume: &Receiver<()>,
) -> Result<(), Box<dyn Error>> {
    let mut keys = 0;
    loop {
        let silence = lull_after(keys).max(filter.patience());
        if keys > 0 && !event::poll(silence)? {
            keys = 0;
            for input in filter.release() {
                arrivals.send(Arrival::Input(input))?;
            }
            arrivals.send(Arrival::Lull)?;
        }
        let input = event::read()?;
        keys += usize::from(input.is_key());
        let (background, inputs) = filter.take(input);
        if let Some(background) = background {
            arrivals.send(Arrival::Event(Event::Background(background)))?;
        }
        for input in inputs {
            let key = input.as_key_press_event().and_then(key_of);
            arrivals.send(Arrival::Input(input))?;
            // What is typed from now on is the shell's.
            if Key::CAN_SUSPEND && key == Some(Key::SUSPEND) {
                await_resume.recv()?;
            }
        }
    }
}
