//! Why a solution fails. The first of these that there is gives the diagnosis:
//!
//! 1. an edit with which a copy has passed;
//! 2. a known mistake that predicts every answer;
//! 3. the first stage that fails.
//!
//! `check` and `replay` both show this, and nothing else words a cause.

use super::drawing::{self, is_drawn};
use super::{Report, stage_words};
use crate::check::fix::{Fix, FixSearch, MAX_SOURCE_BYTES};
use crate::check::run::Reply;
use crate::check::search::failure::{Circumstance, Failure};
use crate::check::search::mistake::Mistake;
use crate::check::search::stage::Stage;
use crate::check::search::twins::AnsweredTwins;
use crate::text::{Ink, Phrase, counted, excerpt, grouped};

const WIDEST_SOURCE: usize = 200;

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub title: String,
    /// Each is a paragraph that may be wrapped, or an indented row of a picture.
    pub lines: Vec<Phrase>,
}

impl Report {
    /// Explains why the solution fails, or says that it passes.
    /// With `shows_fix`, a proved edit is shown, and not only its line.
    pub fn diagnosis(&self, shows_fix: bool) -> Diagnosis {
        let Some(failure) = &self.failure else {
            let passes = "It is right on every dungeon tried, so there is nothing to edit.";
            return Diagnosis { title: "It passes".into(), lines: vec![passes.into()] };
        };
        let lines = match self.fix() {
            Some(fix) => fix_lines(fix, shows_fix),
            None => self.cause_without_fix(failure).into_iter().map(Phrase::from).collect(),
        };
        Diagnosis { title: "Why it fails".into(), lines }
    }

    /// The lines that explain `failure` when no edit was found to mend it.
    fn cause_without_fix(&self, failure: &Failure) -> Vec<String> {
        let mut lines = Vec::new();
        // In the trade-off stage, a pair of twins explains more than the stage's usual advice.
        let twins_replace_advice =
            failure.twins.is_some() && Stage::of(&failure.case.dungeon) == Stage::TradeOff;
        if !failure.mistakes.is_empty() {
            lines.push(known_mistakes(&failure.mistakes));
        } else if !twins_replace_advice {
            lines.extend(self.first_failure_in_words(failure));
        }
        if let Some(twins) = &failure.twins {
            if !lines.is_empty() {
                lines.push(String::new());
            }
            lines.extend(twins_lines(twins));
        }
        lines.extend(self.fix_search.as_ref().and_then(why_no_edit));
        lines
    }

    /// What the kind and the stage of `failure` suggest, or `None` if the evidence says it all.
    fn first_failure_in_words(&self, failure: &Failure) -> Option<String> {
        if failure.is_refusal() {
            return None;
        }
        if let Some(words) = erratic_words(&failure.circumstance) {
            return Some(words);
        }
        Some(match failure.reply {
            _ if failure.is_too_large_to_solve() => self.too_large_words(failure),
            Reply::TimedOut => "On a dungeon this small, look for a loop that never ends.".into(),
            Reply::OutOfMemory => {
                "On a dungeon this small, look for a list or a queue that keeps growing.".into()
            }
            Reply::Crashed(_) if self.file.is_none() && self.cases == 1 => {
                "This was the very first dungeon, so it may not be starting properly.".into()
            }
            Reply::Number(got) => stage_words::for_wrong_answer(failure, got),
            Reply::Crashed(_) | Reply::NotANumber(_) => stage_words::for_no_answer(failure),
        })
    }

    /// The sizes at which the solution was right and ran out, and what may be done about that.
    fn too_large_words(&self, failure: &Failure) -> String {
        let ran_out_of = if failure.is_too_slow() { "time" } else { "memory" };
        let size = failure.case.dungeon.size();
        let sizes = match self.largest_right {
            Some(largest) => format!(
                "It was right on {}, with grids up to {largest}, and ran out of {ran_out_of} on \
                 this {size}.",
                counted(self.cases - 1, "dungeon")
            ),
            None => format!("It ran out of {ran_out_of} on this {size} dungeon."),
        };
        let advice = match failure.circumstance {
            Circumstance::QuickOnStrongDemons => {
                "It is quick on a dungeon of that size that is all strong demons, so these values \
                 are what slows it. If it has a memo, see whether the key holds more than the \
                 room, or the mark for \"not worked out\" is also a real value, such as 0, 1 or -1. \
                 If it is a search, see whether it enters a room again by a way that is no better."
            }
            Circumstance::QuickOnSmallValues => {
                "It is quick on a dungeon of that size with small values, so the large values are \
                 what slows it. Look for work that is done once for each possible health: an \
                 answer can be as high as 399,001."
            }
            _ => {
                "If it tries the routes one by one, there are far too many. A memo of each room's \
                 result helps only if that result depends on the room alone, and not on the \
                 health or the route so far."
            }
        };
        format!("{sizes} {advice}")
    }
}

/// Explains a failure that depends on something besides the dungeon. `None` for any other.
fn erratic_words(circumstance: &Circumstance) -> Option<String> {
    const KEPT: &str = "Something is carried over between calls: look for a global, a static, a \
                        class attribute, a default argument or memory that is never set.";
    const VARIES: &str =
        "Its answers differ between runs: look for memory that is never set, or chance.";
    Some(match circumstance {
        Circumstance::AfterOthers(Some(earlier)) if is_drawn(earlier.size()) => {
            format!("It is right on this dungeon alone, and fails after solving {earlier}. {KEPT}")
        }
        Circumstance::AfterOthers(_) => {
            format!("It is right on this dungeon alone, and failed after solving others. {KEPT}")
        }
        Circumstance::NotRepeated => format!("It was right on a second try. {VARIES}"),
        Circumstance::Varies(other) => {
            format!("Another run on this dungeon gave {other}. {VARIES}")
        }
        _ => return None,
    })
}

/// The names of `mistakes` as alternatives: `no clamp or best total`.
pub fn joined_names(mistakes: &[Mistake]) -> String {
    mistakes.iter().map(|mistake| mistake.name()).collect::<Vec<_>>().join(" or ")
}

/// Says which known mistakes the solution's answers match, and explains the last of them.
/// Only `no clamp` and `best total` can both match, and the words on the second cover both.
fn known_mistakes(mistakes: &[Mistake]) -> String {
    format!(
        "On every dungeon tried, its answers match a known mistake: {}. {}",
        joined_names(mistakes),
        mistakes.last().map(|mistake| mistake.explanation()).unwrap_or_default()
    )
}

/// Draws two nearly equal dungeons, and explains why the solution chooses a wrong route in one.
fn twins_lines(answered: &AnsweredTwins) -> Vec<String> {
    let mut lines = vec![
        "These two dungeons differ only in the last room, which changes the best route:".into(),
    ];
    lines.extend(drawing::twins(answered));
    let mut words = vec!["It counts each of those routes rightly when given it alone.".to_owned()];
    let sides = ["On the left", "On the right"];
    for (index, twin) in answered.twins.iter().enumerate() {
        let got = answered.answers[index];
        if got != twin.best.need().into() {
            let route = stage_words::route_behind(&twin.dungeon, got);
            words.push(format!("{}, {route}.", sides[index]));
            if got < twin.best.need().into() {
                words.push(stage_words::TOO_LOW.into());
            }
            break;
        }
    }
    words.push(
        "Only what each way needs, up to the very last room, can decide between them. A program \
         that settles the way into a room before it has seen the end can hardly get both."
            .into(),
    );
    lines.push(words.join(" "));
    lines
}

/// A sentence on why the search found no edit, or `None` if it found one.
fn why_no_edit(search: &FixSearch) -> Option<String> {
    Some(match search {
        FixSearch::Found(_) => return None,
        FixSearch::NoneWorks => "None of the small edits that we try makes it pass.".into(),
        FixSearch::OutOfTime(budget) => {
            format!("No small edit made it pass within {budget:?}. --timeout allows more time.")
        }
        FixSearch::TooLong => {
            format!("No edit was tried, as the file is over {} bytes.", grouped(MAX_SOURCE_BYTES))
        }
        FixSearch::CouldNotRun => {
            "The search for an edit could not run, as even an unedited copy fails to build or \
             start in the way that the search needs."
                .into()
        }
    })
}

/// Each slip with its lines and its hint, and then what the edits were seen to do.
fn fix_lines(fix: &Fix, shows_fix: bool) -> Vec<Phrase> {
    let mut lines = Vec::new();
    for (index, slip) in fix.slips.iter().enumerate() {
        let is_on_the_same_lines = index > 0 && fix.slips[index - 1].lines == slip.lines;
        if is_on_the_same_lines {
            lines.push(format!("Another slip is there too. {}", slip.hint).into());
            continue;
        }
        let edited: Vec<_> = fix.lines.iter().filter(|it| slip.lines.contains(&it.line)).collect();
        let numbers: Vec<_> = edited.iter().map(|it| it.line.to_string()).collect();
        let opening = match (index, edited.len()) {
            (0, 1) => "The line to edit is",
            (0, _) => "The lines to edit are",
            (_, 1) => "Another slip is on line",
            (_, _) => "Another slip is on lines",
        };
        lines.push(Ink::Strong.of(format!("{opening} {}:", numbers.join(", "))));
        let width = numbers.last().map_or(0, String::len);
        for line in edited {
            let [was, becomes] = line.unindented().map(|text| excerpt(text, WIDEST_SOURCE));
            lines.push(Ink::Bad.of(format!("  {:width$} | {was}", line.line)));
            if shows_fix {
                lines.push(Ink::Good.of(format!("  {:width$} > {becomes}", "")));
            }
        }
        lines.push(slip.hint.into());
    }
    lines.push(proof_words(fix, shows_fix).into());
    lines
}

/// The sentences that say how a copy with the fix did, and how to see or take the edits.
fn proof_words(fix: &Fix, shows_fix: bool) -> String {
    let (edits, ending) = match (shows_fix, fix.lines.len()) {
        (true, 1) => ("that edit", "Your file is unchanged."),
        (true, _) => ("those edits", "Your file is unchanged."),
        (false, 1) => ("a small edit there", "--show-fix shows it."),
        (false, _) => ("small edits there", "--show-fix shows them."),
    };
    match fix.still_slow_at {
        None => format!("With {edits}, a copy passes every dungeon. {ending}"),
        Some(size) => format!(
            "With {edits}, a copy is right on every dungeon that it finishes. It is still slow, \
             and runs out of time or memory at {size}. {ending}"
        ),
    }
}
