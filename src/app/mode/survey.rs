//! What the survey of a dungeon found, in words and in shading.

use crate::app::{Job, JobResult, Session};
use crate::dungeon::Pos;
use crate::scene::{BoardCell, Scene};
use crate::solution::Survey;
use crate::text::{Ink, Phrase, grouped, huge_count, phrase};

/// A count from here up is rounded where it has to share a line.
pub const MAX_IN_FULL: u128 = 1_000_000_000;

/// The label of whatever a mode has asked for.
pub const MODE_JOB: &str = "Surveying";

/// A job that counts the dungeon's optimal paths and finds each room's margins, or `None` if the
/// session has that survey already.
pub fn job(session: &Session) -> Option<Job> {
    if session.survey().is_some() {
        return None;
    }
    let solved = session.solved.clone();
    let survey = session.survey.clone();
    // A quick survey would have been made above, so this one must go to another thread.
    let effort = Job::UNKNOWN_EFFORT;
    Some(Job::computing(MODE_JOB, effort, move |monitor| {
        if monitor.check().is_ok() {
            survey.get_or_init(|| Survey::new(&solved));
        }
        JobResult::Nothing
    }))
}

/// Shades the rooms of all the optimal paths, where there is more than one.
pub fn shade<'a>(scene: &mut Scene<'a>, session: &'a Session) {
    let Some(survey) = session.survey().filter(|survey| survey.optimal_paths != Some(1)) else {
        return;
    };
    for board in [&mut scene.dungeon, &mut scene.table] {
        board.alter(|pos, cell| BoardCell { is_shaded: survey.margins.is_on_a_path(pos), ..cell });
    }
}

/// A count of paths, short enough to share a line: `1,024`, or `about 95 trillion`.
pub fn rounded(count: u128) -> String {
    if count < MAX_IN_FULL { grouped(count) } else { huge_count((count as f64).log10()) }
}

/// The sentences that say how far the value of the room at `pos` must drop, or rise, to change the
/// answer.
pub fn margins(session: &Session, pos: Pos) -> Phrase {
    let Some(Survey { margins, .. }) = session.survey() else {
        return Ink::Muted.of("Working out how much this room matters...");
    };
    let fall = match margins.harmless_decrease(pos) {
        None => phrase!["Its value can drop ", Ink::Strong.of("without limit"), "."],
        Some(0) => phrase![Ink::Strong.of("Any drop"), " in its value raises the answer."],
        Some(fall) => phrase![
            "Its value can drop ",
            Ink::Strong.of(format!("by {fall}")),
            " before the answer rises."
        ],
    };
    let gain = match margins.increase_to_lower_answer(pos) {
        None => phrase![" Raising it would not help."],
        Some(gain) => {
            phrase![" Raising it ", Ink::Good.of(format!("by {gain}")), " lowers the answer."]
        }
    };
    phrase![fall, gain]
}
