//! The event loop. Input, signals, jobs and the watched file all feed one channel. Each arrival
//! becomes an [`Event`] for the app, and each [`Effect`] that the app returns is carried out here.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::arrival::Arrival;
use super::colours;
use super::input::Decoder;
use super::jobs::Jobs;
use super::reader::Reader;
use super::rescue::stop_offering;
use super::screen::FullScreen;
use super::watcher::Watcher;
use crate::app::{App, Effect, Event, ThemeName};
use crate::system::signals::{self, Signal};

/// The clock causes no more frames than one in this time.
const FRAME: Duration = Duration::from_millis(16);
/// Arrivals that are already waiting are taken for no longer than this before a frame.
const LONGEST_BATCH: Duration = Duration::from_millis(8);
/// A window can close without a signal, and goes unnoticed for at most this long.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// The first frame waits no longer for the background. A later answer causes a second frame.
const WAIT_FOR_BACKGROUND: Duration = Duration::from_millis(20);

/// Fails with advice if standard output is not a terminal.
pub fn require() -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the visualizer needs a terminal; `dungeon solve` prints the answer without one"
    );
    Ok(())
}

/// Runs `app` until it quits, and gives the terminal back as it was.
pub fn run(app: &mut App) -> io::Result<()> {
    let (arrivals, inbox) = channel();
    // Before the first frame is measured, so that no resize falls between the two.
    let from_signals = arrivals.clone();
    signals::listen(move |signal| drop(from_signals.send(Arrival::Signal(signal))))?;
    let screen = FullScreen::open()?;
    let background_due = colours::ask_for_background()?;
    let mut event_loop = EventLoop {
        app,
        screen,
        reader: Reader::start(arrivals.clone(), background_due)?,
        decoder: Decoder::default(),
        jobs: Jobs::new(arrivals.clone()),
        watcher: None,
        arrivals,
        inbox,
        background_due,
        last_tick: Instant::now(),
        needs_frame: true,
        is_over: false,
    };
    let outcome = event_loop.run();
    // After a failure the jobs have not been told to stop yet.
    event_loop.app.update(Event::Terminate);
    event_loop.await_background();
    event_loop.screen.leave();
    event_loop.jobs.wait_until_tidy();
    // A save that was too far on to be cancelled still counts.
    for arrival in event_loop.inbox.try_iter() {
        if let Arrival::Event(done @ Event::Done(..)) = arrival {
            event_loop.app.update(done);
        }
    }
    // A window that has closed is no failure.
    outcome.or_else(|error| if io::stdout().is_terminal() { Err(error) } else { Ok(()) })
}

struct EventLoop<'a> {
    app: &'a mut App,
    screen: FullScreen,
    reader: Reader,
    decoder: Decoder,
    jobs: Jobs,
    watcher: Option<Watcher>,
    arrivals: Sender<Arrival>,
    inbox: Receiver<Arrival>,
    /// While the terminal has yet to say what its background is.
    background_due: Option<Instant>,
    /// When the app last heard the time.
    last_tick: Instant,
    needs_frame: bool,
    is_over: bool,
}

impl EventLoop<'_> {
    /// Draws frames and passes arrivals to the app, until it quits or the terminal closes.
    fn run(&mut self) -> io::Result<()> {
        self.learn_colours()?;
        while !self.is_over {
            if !io::stdout().is_terminal() {
                return self.deliver(Event::Terminate);
            }
            if self.needs_frame {
                self.needs_frame = false;
                let (frame, drawn) = self.screen.draw(self.app)?;
                self.decoder.drawn = drawn;
                self.deliver(Event::Drawn(frame))?;
            }
            let mut next = self.inbox.recv_timeout(self.time_to_wait()).ok();
            self.tick()?;
            // All that waits is taken at once, so a held key costs one frame and builds no backlog.
            while let Some(arrival) = next {
                self.receive(arrival)?;
                let has_time = !self.is_over && self.last_tick.elapsed() < LONGEST_BATCH;
                next = if has_time { self.inbox.try_recv().ok() } else { None };
            }
        }
        Ok(())
    }

    /// Tells the app what colours the terminal has, and its background if that is known in time.
    fn learn_colours(&mut self) -> io::Result<()> {
        self.deliver(Event::Depth(colours::depth()))?;
        let theme_follows_background = self.app.session.settings.theme == ThemeName::Auto;
        if self.background_due.is_some()
            && theme_follows_background
            && let Ok(arrival) = self.inbox.recv_timeout(WAIT_FOR_BACKGROUND)
        {
            self.receive(arrival)?;
        }
        Ok(())
    }

    /// Waits for the terminal to say what its background is, if it has yet to. An answer that came
    /// after the app had ended would be typed into the shell.
    fn await_background(&mut self) {
        while let Some(due) = self.background_due {
            match self.inbox.recv_timeout(due - Instant::now()) {
                Ok(Arrival::Event(Event::Background(_)) | Arrival::Failure(_)) | Err(_) => return,
                Ok(Arrival::Event(done @ Event::Done(..))) => _ = self.app.update(done),
                Ok(_) => {}
            }
        }
    }

    /// How long the loop may wait for an arrival before the app is due its next tick.
    fn time_to_wait(&self) -> Duration {
        let until_tick =
            self.app.next_tick().map_or(LONGEST_WAIT, |due| due.clamp(FRAME, LONGEST_WAIT));
        until_tick.saturating_sub(self.last_tick.elapsed())
    }

    /// Tells the app how much time has passed since the last tick.
    fn tick(&mut self) -> io::Result<()> {
        let before = self.last_tick;
        self.last_tick = Instant::now();
        self.deliver(Event::Tick(self.last_tick - before))
    }

    /// Passes one arrival on to the app as events, or on a resize asks for a whole new frame.
    fn receive(&mut self, arrival: Arrival) -> io::Result<()> {
        match arrival {
            Arrival::Signal(Signal::Resize)
            | Arrival::Input(crossterm::event::Event::Resize(..)) => {
                self.screen.forget_last_frame();
                self.needs_frame = true;
            }
            Arrival::Signal(Signal::Terminate) => self.deliver(Event::Terminate)?,
            Arrival::Input(input) => {
                for event in self.decoder.decode(input) {
                    self.deliver(event)?;
                }
            }
            Arrival::BurstEnded => {
                for event in self.decoder.end_burst() {
                    self.deliver(event)?;
                }
            }
            Arrival::Event(event) => {
                if let Event::Background(_) = event {
                    self.background_due = None;
                }
                self.deliver(event)?;
            }
            Arrival::Failure(error) => return Err(error),
        }
        Ok(())
    }

    /// Gives `event` to the app, and carries out the effects.
    fn deliver(&mut self, event: Event) -> io::Result<()> {
        if self.is_over {
            return Ok(());
        }
        for effect in self.app.update(event) {
            match effect {
                Effect::Draw => self.needs_frame = true,
                Effect::Run(job) => self.jobs.start(job)?,
                Effect::WatchFile(path) => {
                    self.watcher = Some(Watcher::start(path, self.arrivals.clone())?)
                }
                Effect::RescueAnswered(path) => stop_offering(&path),
                Effect::Copy(text) => self.screen.copy(&text),
                Effect::Suspend => self.suspend()?,
                Effect::Quit => self.is_over = true,
            }
        }
        Ok(())
    }

    /// Gives the terminal back and stops, until the shell brings the app to the foreground again.
    fn suspend(&mut self) -> io::Result<()> {
        /// `kill %1` continues the job, and its signal may reach the channel a moment later.
        const SIGNALS_DELAY: Duration = Duration::from_millis(500);
        self.screen.leave();
        signals::suspend()?;
        while signals::is_in_background() {
            match self.inbox.recv_timeout(SIGNALS_DELAY) {
                Ok(arrival) => self.receive(arrival)?,
                Err(_) if signals::is_in_background() => signals::suspend()?,
                Err(_) => {}
            }
            if self.is_over {
                return Ok(());
            }
        }
        self.screen.enter()?;
        self.reader.resume();
        self.last_tick = Instant::now();
        Ok(())
    }
}
