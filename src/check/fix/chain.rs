//! Looks for up to three edits that together make a copy pass.
//!
//! All single edits are tried first. If none is enough, the one that passes most stages is kept,
//! and all single edits to that copy are tried, and so on.

use std::time::Duration;

use anyhow::Result;

use super::edit::{Edit, numbered_lines};
use super::proved::{Fix, Slip, edited_lines};
use super::slips;
use super::trial::{Obstacle, Success, Trial};
use crate::check::conditions::Conditions;
use crate::check::run::Driver;
use crate::check::search::failure::Failure;
use crate::check::search::stage::Stage;
use crate::dungeon::Size;
use crate::system::monitor::Monitor;

const MAX_SLIPS: usize = 3;
/// How many copies get all their edits tried. One more than [`MAX_SLIPS`] allows one wrong turn.
const MAX_ROUNDS: usize = MAX_SLIPS + 1;
/// A longer file has more edits than there is time for.
pub const MAX_SOURCE_BYTES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FixSearch {
    Found(Fix),
    NoneWorks,
    OutOfTime(Duration),
    /// Over [`MAX_SOURCE_BYTES`].
    TooLong,
    /// Even the unedited file does not build or start as a draft.
    CouldNotRun,
}

/// The learner's source with some edits made.
#[derive(Clone)]
struct EditedCopy {
    text: String,
    slips: Vec<Slip>,
    /// The stages that it passes.
    passed: Vec<Stage>,
}

impl EditedCopy {
    /// This copy with `edit` made too, where `passed` are the stages that the new copy passes.
    fn with_edit(&self, edit: &Edit, passed: Vec<Stage>) -> Self {
        let text = edit.applied_to(&self.text);
        let lines = edited_lines(&self.text, &text).iter().map(|edited| edited.line).collect();
        let mut slips = self.slips.clone();
        slips.push(Slip { name: edit.name, hint: edit.hint, lines });
        Self { text, slips, passed }
    }
}

/// Looks for up to [`MAX_SLIPS`] small edits that together mend the failing solution.
/// `passed` are the stages that the solution passes as it is.
pub fn seek_fix(
    original: &Driver,
    failure: &Failure,
    passed: Vec<Stage>,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<FixSearch> {
    let source = &original.build.solution.text;
    if source.len() > MAX_SOURCE_BYTES {
        return Ok(FixSearch::TooLong);
    }
    let mut trial = Trial::new(original, failure, conditions, monitor);
    // The most promising copy is the last.
    let mut waiting = vec![EditedCopy { text: source.clone(), slips: Vec::new(), passed }];
    for _ in 0..MAX_ROUNDS {
        let Some(copy) = waiting.pop() else { break };
        let edits = slips::edits(&copy.text, trial.language(), failure.line());
        let findings = trial.run(&copy.text, &edits, &copy.passed)?;
        if let Some(first) = findings.success {
            let success = prefer_a_slight_edit(&mut trial, &copy, &edits, first)?;
            let mended = copy.with_edit(&success.edit, Stage::all_small());
            let fix = without_needless_lines(&mut trial, source, mended, success.still_slow_at)?;
            return Ok(FixSearch::Found(fix));
        }
        let may_take_two_more_edits = copy.slips.len() + 1 < MAX_SLIPS;
        if may_take_two_more_edits {
            // Among copies that pass equally many stages, the likeliest edit ends up last.
            let likeliest_last = findings.improvements.into_iter().rev();
            waiting.extend(likeliest_last.map(|it| copy.with_edit(&it.edit, it.passed)));
            let small_stages_passed =
                |copy: &EditedCopy| copy.passed.iter().filter(|it| !it.is_big()).count();
            waiting.sort_by_key(small_stages_passed);
        }
    }
    Ok(match trial.obstacle {
        None => FixSearch::NoneWorks,
        Some(Obstacle::OutOfTime) => FixSearch::OutOfTime(trial.budget()),
        Some(Obstacle::BrokenBuild) => FixSearch::CouldNotRun,
    })
}

/// If the edit that was `found` adds code, looks on the lines close by for one that only changes a
/// sign or a digit and works as well. Returns that, or else `found`. Added code can cover a slip
/// without mending it, as a second clamp would.
fn prefer_a_slight_edit(
    trial: &mut Trial,
    copy: &EditedCopy,
    edits: &[Edit],
    found: Success,
) -> Result<Success> {
    const MAX_LINES_AWAY: usize = 3;
    if found.edit.is_slight() {
        return Ok(found);
    }
    let is_close = |edit: &&Edit| {
        let distance = edit.line(&copy.text).abs_diff(found.edit.line(&copy.text));
        (1..=MAX_LINES_AWAY).contains(&distance)
    };
    let untried = edits.iter().skip_while(|edit| edit.splices != found.edit.splices);
    let slight: Vec<_> =
        untried.filter(|edit| edit.is_slight()).filter(is_close).cloned().collect();
    match trial.run(&copy.text, &slight, &copy.passed)?.success {
        Some(slighter) if slighter.still_slow_at == found.still_slow_at => Ok(slighter),
        _ => Ok(found),
    }
}

/// Makes the `Fix` from a `mended` copy of `source`. Each edited line that the copy passes without
/// is first put back as it was, so that the fix names only the lines that matter.
fn without_needless_lines(
    trial: &mut Trial,
    source: &str,
    mended: EditedCopy,
    still_slow_at: Option<Size>,
) -> Result<Fix> {
    let EditedCopy { mut text, mut slips, .. } = mended;
    let mut lines = edited_lines(source, &text);
    while lines.len() > 1 {
        let mut undoings = Vec::new();
        for (number, bytes) in numbered_lines(&text) {
            if let Some(edited) = lines.iter().find(|edited| edited.line == number) {
                undoings.push(Edit::probe(bytes, edited.was.clone()));
            }
        }
        // Only an undoing that passes everything counts, so no stage is given as passed already.
        match trial.run(&text, &undoings, &[])?.success {
            Some(success) if success.still_slow_at == still_slow_at => {
                text = success.edit.applied_to(&text);
                lines = edited_lines(source, &text);
            }
            _ => break,
        }
    }
    for slip in &mut slips {
        slip.lines.retain(|&number| lines.iter().any(|edited| edited.line == number));
    }
    slips.retain(|slip| !slip.lines.is_empty());
    slips.sort_by_key(|slip| slip.lines[0]);
    Ok(Fix { slips, lines, still_slow_at })
}
