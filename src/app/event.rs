//! The app's whole boundary: events come in, and effects go out.

use std::path::PathBuf;
use std::time::Duration;

use super::keys::Key;
use super::task::JobId;
use super::{Action, Background, ColourDepth, Job, JobResult, ScreenSize, Window};

pub enum Event {
    Key(Key),
    /// A click or a turn of the wheel, by what it means where the pointer was.
    Pointer(Action),
    Paste(String),
    /// Keys that came all at once, and read as a grid.
    Burst(String),
    Depth(ColourDepth),
    Background(Background),
    /// This much time has passed since the last tick.
    Tick(Duration),
    Drawn(FrameReport),
    /// A job has done this share of its work, from 0 to 1.
    Progress(JobId, f64),
    Done(JobId, Box<JobResult>),
    /// The watched file was saved, and this is what it holds now.
    FileChanged(PathBuf, Vec<u8>),
    /// The system wants the app gone, or its window has closed.
    Terminate,
}

/// What the last frame had room for.
#[derive(Clone, Copy, Default)]
pub struct FrameReport {
    pub screen: ScreenSize,
    /// It showed only the hint to enlarge the window.
    pub is_cramped: bool,
    pub window: Option<Window>,
    /// How far the dialog was scrolled, or with none the code.
    pub scrolled: usize,
    /// How many screenfuls the text of a lesson's page took.
    pub screenfuls: usize,
}

pub enum Effect {
    /// The screen is out of date.
    Draw,
    /// Run this on another thread, and answer with `Progress` and `Done`.
    Run(Job),
    /// Answer with `FileChanged` whenever this file is saved, and forget any earlier one.
    WatchFile(PathBuf),
    /// Do not offer this rescued file again.
    RescueAnswered(PathBuf),
    /// Put this on the clipboard.
    Copy(String),
    Suspend,
    Quit,
}

impl Job {
    /// Does the work on this thread, and gives the event that ends it.
    pub fn run(self, tell: impl Fn(Event) + Send + Sync + 'static) -> Event {
        let id = self.id;
        Event::Done(id, Box::new(self.work(move |share| tell(Event::Progress(id, share)))))
    }
}
