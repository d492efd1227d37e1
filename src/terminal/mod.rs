//! The event loop. It draws only after a change, so a paused app writes nothing.

mod documents;
mod input;
mod screen;

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::{self, Event};

use crate::app::{Action, App, Request};
use crate::signals;
pub use documents::rescue;
use input::Input;
use screen::Screen;

const FRAME: Duration = Duration::from_millis(16);
/// The longest that a signal, or the closing of the window, can go unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
/// With `use-dev-tty`, a poll of zero never sees any input.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// Input is handled for no longer than this without a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(100);

pub fn require() -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the visualizer needs a terminal; `dungeon solve` prints the answer without one"
    );
    Ok(())
}

pub fn run(app: &mut App) -> Result<()> {
    let stop = signals::stop_flag()?;
    let (mut screen, mut input) = (Screen::open()?, Input::default());
    let (mut is_stale, mut clock) = (true, Instant::now());
    while !stop.load(Ordering::Relaxed) && io::stdout().is_terminal() {
        if is_stale {
            input.drawn = screen.draw(app)?;
            app.drawn(input.drawn.window, input.drawn.scrolled);
        }
        let wait = app
            .session
            .player
            .next_tick()
            .map_or(LONGEST_WAIT, |wait| wait.clamp(FRAME, LONGEST_WAIT));
        let has_input = event::poll(wait)?;
        is_stale = app.tick(std::mem::replace(&mut clock, Instant::now()).elapsed());
        if has_input {
            is_stale |= take_input(app, &mut input)?;
        }
        while let Some(request) = app.take_request() {
            match request {
                Request::Quit => return Ok(()),
                Request::Open(path) => documents::open(app, &path),
                Request::Write { path, document, may_replace } => {
                    documents::write(app, path, document, may_replace, screen.size()?)
                }
                Request::Suspend => {
                    drop(screen);
                    signals::suspend()?;
                    (screen, clock) = (Screen::open()?, Instant::now());
                }
            }
        }
    }
    Ok(())
}

/// Handles all the input that waits, so that a held key costs one frame and builds no backlog.
fn take_input(app: &mut App, input: &mut Input) -> io::Result<bool> {
    let (start, mut is_stale) = (Instant::now(), false);
    let mut slow: Option<Event> = None;
    loop {
        let event = event::read()?;
        // On a huge dungeon a key can take longer than its own repeat. Those repeats are dropped.
        if slow.as_ref() != Some(&event) {
            let is_typing = matches!(
                input::key_of(&event).and_then(|key| app.keymap().action(key)),
                Some(Action::Type(_))
            );
            let began = Instant::now();
            is_stale |= input.deliver(&event, app);
            slow = (!is_typing && began.elapsed() > FRAME && start.elapsed() > LONGEST_BATCH)
                .then_some(event);
        }
        let is_overdue = slow.is_none() && start.elapsed() > LONGEST_BATCH;
        if app.has_request() || is_overdue || !event::poll(SHORTEST_WAIT)? {
            return Ok(is_stale);
        }
    }
}
