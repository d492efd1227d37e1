//! What comes down the event loop's one channel.

use std::io;

use crate::app::Event;
use crate::system::signals::Signal;

pub enum Arrival {
    Input(crossterm::event::Event),
    /// The letters have stopped coming.
    BurstEnded,
    Signal(Signal),
    Event(Event),
    Failure(io::Error),
}
