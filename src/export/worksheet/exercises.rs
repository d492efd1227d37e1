//! What a worksheet asks and what its key answers, in either format.

use anyhow::{Result, ensure};

use crate::app::Session;
use crate::approach::forward;
use crate::dungeon::Size;
use crate::export::job::{ExportJob, Notes};
use crate::export::shown_steps;
use crate::scene::crux::{side_entered_from, tally_in_words};
use crate::solution::Solved;
use crate::text::grouped;

pub const MAX_EXERCISES: usize = 1000;

pub const PROBLEM: &str = "\
A knight enters at the top left and must reach the princess at the bottom right, moving only right
or down. Every room, the first and last included, adds its value to his health, which must never
fall below 1. What is the least health that he can start with?";

/// The question that is asked only of a dungeon on which the forward table is wrong.
pub const FORWARD_TASK: &str = "\
A forward table starts at the top left, and in each room keeps one arrival: the lowest need so far,
then the highest sum. Here its answer is too high. In which room of your path does it first keep an
arrival that can no longer lead to the right answer?";
pub const FORWARD_BLANK: &str = "The forward table goes wrong in room";

/// The answer to [`FORWARD_TASK`], which asks in which room a table filled from the start goes
/// wrong. `None` if it is not asked of this dungeon.
pub fn forward_answer(solved: &Solved) -> Option<String> {
    let crux = forward::find_crux(solved)?;
    let [kept, dropped] = [&crux.kept, &crux.dropped].map(|route| {
        let (way, tally) = crux.arrival(route);
        format!("{} from {}", tally_in_words(tally), side_entered_from(way))
    });
    Some(format!("{FORWARD_BLANK} {}: it keeps {kept}, and drops {dropped}.", crux.room))
}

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

/// Gives `write` each exercise with its number, from 1. Only one is held solved at a time.
pub fn for_each_exercise(
    job: &ExportJob,
    mut write: impl FnMut(usize, &Session) -> Result<()>,
) -> Result<()> {
    let mut session = job.app.session.clone();
    write(1, &session)?;
    for (loaded, number) in job.more_exercises.iter().zip(2..) {
        job.monitor.report(number - 1, 1 + job.more_exercises.len())?;
        session.load(loaded.clone())?;
        write(number, &session)?;
    }
    Ok(())
}

/// The steps of a session's approach.
pub struct Worked {
    pub title: String,
    /// A note that some steps are left out, if there are too many.
    pub sampling: Option<String>,
    pub steps: Vec<WorkedStep>,
}

pub struct WorkedStep {
    pub number: usize,
    pub formula: String,
    pub reasoning: String,
}

/// Gives `write` each exercise of the answer key with its number, from 1, and with its steps in
/// words if the key `is_worked`. Returns a note if any steps were left out.
pub fn for_each_answer(
    job: &ExportJob,
    is_worked: bool,
    mut write: impl FnMut(usize, &Session, Option<Worked>) -> Result<()>,
) -> Result<Notes> {
    let mut note = None;
    for_each_exercise(job, |number, session| {
        let worked = is_worked.then(|| worked(session, job.max_frames));
        if let Some(worked) = &worked
            && note.is_none()
        {
            note.clone_from(&worked.sampling);
        }
        write(number, session, worked)
    })?;
    Ok(Vec::from_iter(note.map(shown_steps::with_frames_hint)).into())
}

/// The steps of the session's approach in words, sampled down to `most`.
fn worked(session: &Session, most: usize) -> Worked {
    let (numbers, sampling) = shown_steps::sample(&session.player, 1..=usize::MAX, most);
    let step = |number| {
        let scene = session.player.timeline.scene(number, None);
        let sentences: Vec<_> =
            scene.sentences.iter().map(|sentence| sentence.to_string().trim().to_owned()).collect();
        let reasoning = sentences.join(" ").trim().to_owned();
        WorkedStep { number, formula: scene.formula.to_string(), reasoning }
    };
    let flaw = if session.approach.flaw.is_some() { " (flawed)" } else { "" };
    let is_split = false;
    let title = match session.player.scene(is_split).own_code {
        Some(code) => format!("Worked steps: {}", code.title),
        None => format!("Worked steps: {}{flaw}", session.approach.title.to_lowercase()),
    };
    Worked { title, sampling, steps: numbers.into_iter().map(step).collect() }
}
