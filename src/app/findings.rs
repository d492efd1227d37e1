//! What the survey of a dungeon found, in words and in shading.

use std::sync::Arc;

use super::Task;
use crate::dungeon::Pos;
use crate::scene::{BoardCell, Scene};
use crate::solution::{Solved, Survey};
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, grouped, phrase};

/// A count from here up is rounded where it has to share a line.
pub const MAX_IN_FULL: u128 = 1_000_000_000;

/// Surveys the dungeon on another thread, unless that is done already.
pub fn survey_task(solved: &Arc<Solved>) -> Option<Task> {
    if solved.survey().is_some() {
        return None;
    }
    let solved = Arc::clone(solved);
    let survey = move |monitor: &Monitor| {
        if monitor.check().is_ok() {
            solved.survey_now();
        }
    };
    Some(Task::computing("Surveying", usize::MAX, survey, |_, ()| {}))
}

/// Shades the rooms of all the optimal paths, where there is more than one.
pub fn shade<'a>(scene: &mut Scene<'a>, solved: &'a Solved) {
    let Some(survey) = solved.survey().filter(|survey| survey.optimal_paths != Some(1)) else {
        return;
    };
    for board in [&mut scene.dungeon, &mut scene.table] {
        board.alter(|pos, cell| BoardCell { is_shaded: survey.margins.is_on_a_path(pos), ..cell });
    }
}

pub fn rounded(count: u128) -> String {
    if count < MAX_IN_FULL { grouped(count) } else { format!("about {:.1e}", count as f64) }
}

/// `Defeats greedy and no-clamp`
pub fn defeats(solved: &Solved) -> String {
    let (attempts, answer) = (crate::approach::flawed_runs(&solved.dungeon), solved.answer());
    let wrong = attempts.iter().filter(|attempt| attempt.answer != answer);
    let names: Vec<_> = wrong.map(|attempt| attempt.approach.name).collect();
    match &names[..] {
        [] => "Defeats no flawed approach".into(),
        all if all.len() == attempts.len() => "Defeats every flawed approach".into(),
        [only] => format!("Defeats {only}"),
        [others @ .., last] => format!("Defeats {} and {last}", others.join(", ")),
    }
}

/// `10 optimal paths`
pub fn optimal_paths(survey: &Survey) -> String {
    match survey.optimal_paths {
        None => "optimal paths not counted".into(),
        Some(1) => "one optimal path".into(),
        Some(count) => format!("{} optimal paths", rounded(count)),
    }
}

/// What it would take for the room at `pos` to change the answer, either way.
pub fn margins(solved: &Solved, pos: Pos) -> Phrase {
    let Some(Survey { margins, .. }) = solved.survey() else {
        return Ink::Muted.of("Working out how much this room matters...");
    };
    let fall = match margins.fall(pos) {
        None => phrase!["Its value can drop ", Ink::Strong.of("without limit"), "."],
        Some(0) => phrase![Ink::Critical.of("Any drop"), " in its value raises the answer."],
        Some(fall) => phrase![
            "Its value can drop ",
            Ink::Strong.of(format!("by {fall}")),
            " before the answer rises."
        ],
    };
    let gain = match margins.gain(pos) {
        None => phrase![" Raising it would not help."],
        Some(gain) => {
            phrase![" Raising it ", Ink::Good.of(format!("by {gain}")), " lowers the answer."]
        }
    };
    phrase![fall, gain]
}
