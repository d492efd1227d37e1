//! What a worksheet asks and what its key answers, in either format.

use anyhow::{Result, ensure};

use crate::app::Session;
use crate::dungeon::Size;
use crate::export::job::ExportJob;
use crate::export::reel;
use crate::text::grouped;

pub const MAX_EXERCISES: usize = 1000;

pub const PROBLEM: &str = "\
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

pub fn sizes(job: &ExportJob) -> impl Iterator<Item = Size> {
    let more = job.more_exercises.iter().map(|loaded| loaded.dungeon.size());
    [job.app.session.solved.size()].into_iter().chain(more)
}

/// Gives `write` each exercise with its number, from 1. Only one is held solved at a time.
pub fn each(job: &ExportJob, mut write: impl FnMut(usize, &Session) -> Result<()>) -> Result<()> {
    let mut session = job.app.session.clone();
    write(1, &session)?;
    for (loaded, number) in job.more_exercises.iter().zip(2..) {
        job.monitor.report(number - 1, 1 + job.more_exercises.len())?;
        session.load(loaded.clone())?;
        write(number, &session)?;
    }
    Ok(())
}

pub struct WorkedStep {
    pub number: usize,
    pub formula: String,
    pub reasoning: String,
}

/// The steps of the session's approach, and a note if there are too many for all to be given.
pub fn worked_steps(session: &Session, most: usize) -> (Vec<WorkedStep>, Option<String>) {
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

pub fn worked_title(session: &Session) -> String {
    if let Some(code) = session.player.scene(false).own_code {
        return format!("Worked steps: {}", code.title);
    }
    let flaw = if session.approach.flaw.is_some() { " (flawed)" } else { "" };
    format!("Worked steps: {}{flaw}", session.approach.title.to_lowercase())
}
