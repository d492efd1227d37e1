//! Lays the report out in two parts: the evidence, which is printed at once, and the advice, which
//! waits for the search for an edit.

use super::Report;
use super::drawing::{self, is_drawn};
use crate::approach::{Approach, FORWARD};
use crate::check::search::cases::LEETCODE_MAX_SIDE;
use crate::check::search::failure::Failure;
use crate::check::search::mistake::Mistake;
use crate::dungeon::Dungeon;
use crate::solution::{Solved, least_health};
use crate::system::shell::command_line;
use crate::text::{Phrase, counted, wrap};

const WIDTH: usize = 80;
/// What a report should fit in. The learner's table and our path are left out to keep to it.
const MAX_LINES: usize = 40;
const MAX_PRINTED_LINES: usize = 4;
const MAX_ERROR_LINES: usize = 7;
/// Every system takes a command-line argument of this length.
const LONGEST_ARGUMENT: usize = 8000;
/// The pages of the built-in lesson that show twins, and that ask from the end.
const TWINS_PAGE: usize = 7;
const FROM_THE_END_PAGE: usize = 9;

impl Report {
    /// The report's first part: the counterexample and the stages, or that the solution passed.
    pub fn evidence(&self) -> String {
        let Some(failure) = &self.failure else {
            return format!(
                "Passed: right on all {} tried, from 1×1 to {LEETCODE_MAX_SIDE}×{LEETCODE_MAX_SIDE}.\n\
                 That is evidence, not a proof. Another --seed tries other dungeons.",
                counted(self.cases, "dungeon")
            );
        };
        let dungeon = &failure.case.dungeon;
        let mut paragraphs = vec![format!(
            "{} on this {} dungeon:\n{}\n  Expected  {}\n  Got       {}",
            failure.headline(),
            dungeon.size(),
            drawing::dungeon(dungeon),
            least_health(dungeon),
            failure.reply.described(self.timeout)
        )];
        paragraphs.extend(failure.output.crash.iter().map(|crash| crash.sentence.clone()));
        let errors = &failure.output.errors;
        let last_errors = &errors[errors.len().saturating_sub(MAX_ERROR_LINES)..];
        paragraphs.extend(listed("Its error output ends", last_errors));
        if let Some(replay) = &failure.replay {
            paragraphs.extend(printed_lines(&replay.printed));
        }
        // Stages tell of a solution's method, which neither of these failures comes from.
        if !failure.is_erratic() && !failure.is_refusal() {
            paragraphs.push(drawing::stages(&self.stages));
        }
        paragraphs.join("\n\n")
    }

    /// The diagnosis, and what to do next.
    pub fn advice(&self, shows_fix: bool) -> String {
        let Some(failure) = &self.failure else {
            let next = "Next, if you have not yet, do it with one row of the table. To see how:\n  \
                        dungeon --approach one-row";
            return self.joined_notes().map_or(next.into(), |notes| format!("{notes}\n\n{next}"));
        };
        let lines = self.diagnosis(shows_fix).lines;
        let diagnosis: Vec<_> = lines.iter().map(wrapped).collect();
        let mut paragraphs = vec![diagnosis.join("\n")];
        paragraphs.extend(self.joined_notes());
        paragraphs.extend(self.next_steps(failure));
        paragraphs.retain(|paragraph| !paragraph.is_empty());

        if let Some(picture) = self.helpful_picture(failure) {
            let whole = [self.evidence(), picture.clone(), paragraphs.join("\n\n")].join("\n\n");
            if whole.lines().count() <= MAX_LINES {
                paragraphs.insert(0, picture);
            }
        }
        paragraphs.join("\n\n")
    }

    /// What to tell the user beside the JSON. For a failure other than a plain wrong answer, which
    /// the JSON cannot explain, that is the whole report. Otherwise it is any notes.
    pub fn notes_beside_json(&self) -> Option<String> {
        match &self.failure {
            Some(failure) if !failure.is_wrong_answer() => {
                let shows_fix = false;
                Some(format!("{}\n\n{}", self.evidence(), self.advice(shows_fix)))
            }
            _ => self.joined_notes(),
        }
    }

    fn joined_notes(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("\n"))
    }

    /// The learner's table beside ours, or else the path that shows why our answer is right.
    fn helpful_picture(&self, failure: &Failure) -> Option<String> {
        // The diagnosis draws the twins, which is enough unless the failure shows on a known line.
        if self.fix().is_none() && failure.twins.is_some() && failure.line().is_none() {
            return None;
        }
        if let Some(tables) = failure.replay.as_ref().and_then(|replay| replay.paragraph()) {
            return Some(tables);
        }
        let dungeon = &failure.case.dungeon;
        let is_explained = self.fix().is_some() || failure.twins.is_some();
        if is_explained || !failure.is_wrong_answer() || dungeon.size().rooms() == 1 {
            return None;
        }
        Some(drawing::optimal_path(&Solved::new(dungeon.clone())))
    }

    /// The one or two commands that take this learner further, if any would.
    fn next_steps(&self, failure: &Failure) -> Option<String> {
        if self.fix().is_none() {
            if failure.is_too_large_to_solve() {
                return Some(lesson_step("See what to remember of a room", FROM_THE_END_PAGE));
            }
            if let Some(steps) = steps_for_a_wrong_method(failure) {
                return Some(steps);
            }
        }
        if failure.case.dungeon.size().rooms() == 1 || failure.is_erratic() {
            return None;
        }
        let dungeon = dungeon_argument(failure)?;
        if let Some(file) = &self.file
            && failure.replay.is_some()
        {
            let file = if file.starts_with('-') { format!("./{file}") } else { file.clone() };
            let file = command_line(&[file])?;
            return Some(format!(
                "Watch your own code, or add --open:\n  dungeon replay {file} {dungeon}"
            ));
        }
        if self.fix().is_some() {
            return None;
        }
        Some(format!("Step through our solution, or add --open:\n  dungeon {dungeon}"))
    }
}

/// The commands that teach why the solution's method fails, if the lesson or the app shows that
/// method. One that fails on twins is taken to fill its table from the start.
fn steps_for_a_wrong_method(failure: &Failure) -> Option<String> {
    let approach = match failure.mistakes[..] {
        [Mistake::WalkedBackwards] => {
            return Some(lesson_step("See why to fill from the end", FROM_THE_END_PAGE));
        }
        [Mistake::Flawed(approach)] => approach,
        _ if failure.twins.is_some() => &FORWARD,
        _ => return None,
    };
    let mut steps = Vec::new();
    let mut shown = Vec::new();
    if let Some(answered) = &failure.twins {
        steps.push(lesson_step("See why, on another such pair", TWINS_PAGE));
        for twin in &answered.twins {
            shown.push(&twin.dungeon);
        }
    }
    shown.push(&failure.case.dungeon);
    steps.push(watch_step(approach, &shown));
    Some(steps.join("\n"))
}

fn lesson_step(purpose: &str, page: usize) -> String {
    format!("{purpose}:\n  dungeon lesson --page {page}")
}

/// The command that shows `approach` failing: on the first of the report's dungeons, `shown`, that
/// defeats it, or else on its built-in trap.
fn watch_step(approach: &Approach, shown: &[&Dungeon]) -> String {
    let name = approach.name;
    let defeats_it = |dungeon: &&&Dungeon| approach.answer(dungeon) != Some(least_health(dungeon));
    let typed = shown.iter().find(defeats_it).and_then(|it| command_line(&[it.to_string()]));
    let dungeon = typed.unwrap_or_else(|| format!("--example {name}-trap"));
    format!("Watch our {name} approach go wrong:\n  dungeon {dungeon} --approach {name}")
}

/// The counterexample as arguments for a `dungeon` command: the options that make it if it is large
/// and has any, or else its rooms. `None` if it cannot be put on a command line.
fn dungeon_argument(failure: &Failure) -> Option<String> {
    let dungeon = &failure.case.dungeon;
    if !is_drawn(dungeon.size())
        && let Some(options) = failure.case.origin.arguments()
    {
        return command_line(&options);
    }
    let typed = dungeon.to_string();
    if typed.len() > LONGEST_ARGUMENT {
        return None;
    }
    command_line(&[typed])
}

/// A paragraph with the first lines that the solution printed, or `None` if it printed nothing.
fn printed_lines(printed: &[String]) -> Option<String> {
    if printed.len() <= MAX_PRINTED_LINES {
        return listed("On this dungeon it printed", printed);
    }
    listed("On this dungeon it printed, to begin with", &printed[..MAX_PRINTED_LINES])
}

/// `title` over the indented `lines`, or `None` if there are no lines.
fn listed(title: &str, lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("{title}:\n  {}", lines.join("\n  ")))
}

/// Breaks a paragraph between words. An indented line is part of a picture, and stays whole.
fn wrapped(paragraph: &Phrase) -> String {
    let text = paragraph.to_string();
    if text.starts_with(' ') {
        return text;
    }
    wrap(paragraph, WIDTH).iter().map(Phrase::to_string).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Lesson;

    #[test]
    fn the_pages_that_a_report_points_to_are_those_it_means() {
        let lesson = Lesson::built_in();
        assert_eq!(lesson.pages[TWINS_PAGE - 1].title, "Two knights");
        assert_eq!(lesson.pages[FROM_THE_END_PAGE - 1].title, "A better question");
    }
}
