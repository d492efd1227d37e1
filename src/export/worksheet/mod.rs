//! Homework: for each student a dungeon and an empty table, and then the answer key.

mod html;
mod markdown;

use anyhow::{Result, ensure};

use super::{ExportJob, reel};
use crate::app::Session;
use crate::dungeon::Size;
use crate::origin::Loaded;
use crate::text::grouped;
pub use html::write as html;
pub use markdown::write as markdown;

pub const MAX_EXERCISES: usize = 1000;

#[derive(Default)]
pub struct Worksheet {
    /// The exercises after the app's own dungeon.
    pub more: Vec<Loaded>,
    /// Whether the printed key has the steps. The one in Markdown always has.
    pub is_worked: bool,
    /// Whether Markdown keeps the seeds to the key, as a printed sheet does. With a seed, a student
    /// could have the app fill the table.
    pub hides_seeds: bool,
}

const PROBLEM: &str = "\
A knight enters at the top left and must reach the princess at the bottom right, moving only right
or down. Every room, the first and last included, adds its value to his health, which must never
fall below 1. What is the least health that he can start with?";

/// Refuses a worksheet that would be too long for anyone to use.
pub fn check_length(sizes: impl Iterator<Item = Size>) -> Result<()> {
    const MAX_ROOMS_EACH: usize = 10_000;
    const MAX_WORKSHEET_ROOMS: usize = 500_000;
    let mut rooms = 0;
    for size in sizes {
        ensure!(
            size.rooms() <= MAX_ROOMS_EACH,
            "a {size} dungeon is too large for a worksheet: the limit is {} rooms",
            grouped(MAX_ROOMS_EACH)
        );
        rooms += size.rooms();
    }
    ensure!(
        rooms <= MAX_WORKSHEET_ROOMS,
        "{} rooms are too many for a worksheet: the limit is {} rooms in all",
        grouped(rooms),
        grouped(MAX_WORKSHEET_ROOMS)
    );
    Ok(())
}

/// A job's exercises. Each is solved again for the key, so that only one is held at a time.
struct Exercises<'a> {
    job: &'a ExportJob<'a>,
    more: &'a [Loaded],
}

impl<'a> Exercises<'a> {
    fn of(job: &'a ExportJob) -> Self {
        Self { job, more: job.worksheet.map_or(&[], |worksheet| &worksheet.more) }
    }

    fn sizes(&self) -> impl Iterator<Item = Size> {
        let more = self.more.iter().map(|loaded| loaded.dungeon.size());
        [self.job.app.session.solved.size()].into_iter().chain(more)
    }

    fn sheets(&self, write: impl FnMut(usize, &Session) -> Result<()>) -> Result<()> {
        self.each(0, write)
    }

    fn answers(&self, write: impl FnMut(usize, &Session) -> Result<()>) -> Result<()> {
        self.each(1, write)
    }

    /// Gives `write` each exercise with its number, from 1.
    fn each(
        &self,
        pass: usize,
        mut write: impl FnMut(usize, &Session) -> Result<()>,
    ) -> Result<()> {
        let count = 1 + self.more.len();
        let mut session = self.job.app.session.clone();
        write(1, &session)?;
        for (loaded, number) in self.more.iter().zip(2..) {
            (self.job.progress)(pass * count + number - 1, 2 * count)?;
            session.load(loaded.clone())?;
            write(number, &session)?;
        }
        Ok(())
    }
}

struct WorkedStep {
    number: usize,
    formula: String,
    reasoning: String,
}

/// The steps of the session's approach, and a note if there are too many for all to be given.
fn worked_steps(session: &Session, most: usize) -> (Vec<WorkedStep>, Option<String>) {
    let (numbers, note) = reel::sample(&session.player, 1..=usize::MAX, most);
    let worked = |number| {
        let scene = session.player.timeline.scene(number, None);
        let sentences: Vec<_> =
            scene.sentences.iter().map(|sentence| sentence.to_string().trim().to_owned()).collect();
        let reasoning = sentences.join(" ").trim().to_owned();
        WorkedStep { number, formula: scene.formula.to_string(), reasoning }
    };
    (numbers.into_iter().map(worked).collect(), note)
}

fn worked_title(session: &Session) -> String {
    if let Some(code) = session.player.scene(false).own_code {
        return format!("Worked steps: {}", code.title);
    }
    let flaw = if session.approach.flaw.is_some() { " (flawed)" } else { "" };
    format!("Worked steps: {}{flaw}", session.approach.title.to_lowercase())
}
