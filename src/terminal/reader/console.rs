//! Windows' console, which hands over whole events and no escape sequences.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event;

use crate::terminal::arrival::Arrival;

pub struct Keyboard;

impl Keyboard {
    pub fn open(_background_due: Option<Instant>) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn has_input_within(&self, time: Duration) -> io::Result<bool> {
        event::poll(time)
    }

    pub fn read(&mut self) -> io::Result<Vec<Arrival>> {
        Ok(vec![Arrival::Input(event::read()?)])
    }
}
