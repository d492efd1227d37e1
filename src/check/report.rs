//! The verdict, in words and as JSON.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::fix::{Fix, FixSearch, MAX_SOURCE_BYTES};
use super::search::cases::LEETCODE_MAX_SIDE;
use super::search::failure::{Circumstance, Failure, is_drawn};
use super::search::mistake::Mistake;
use super::trace::{Replay, outcome_json};
use crate::dungeon::Dungeon;
use crate::solution::{Solved, least_health};
use crate::system::shell::command_line;
use crate::text::{counted, excerpt, grouped, signed, width_of};

const WIDEST_SOURCE: usize = 200;
const LONGEST_PATH_SHOWN: usize = 40;
/// Every system takes a command-line argument of this length.
const LONGEST_ARGUMENT: usize = 8000;

#[derive(Default)]
pub struct Report {
    /// How many of the cases were tried up to the first failure, that one included.
    pub(super) cases: usize,
    pub right: usize,
    pub tried: usize,
    pub(super) timeout: Duration,
    /// The solution's file, safe to show. A command has none.
    pub(super) file: Option<String>,
    /// What the author should know about how the program was run.
    pub notes: Vec<String>,
    pub(super) failure: Option<Failure>,
    /// `None` where no fix was looked for.
    pub(super) fix_search: Option<FixSearch>,
}

impl Report {
    /// As JSON and tables have it.
    pub fn verdict(&self) -> String {
        self.failure.as_ref().map_or("passed", Failure::headline).to_lowercase()
    }

    pub fn mistake(&self) -> Option<String> {
        self.failure.as_ref()?.name(self.fix().map(|fix| fix.name))
    }

    pub fn fix(&self) -> Option<&Fix> {
        if let Some(FixSearch::Found(fix)) = &self.fix_search { Some(fix) } else { None }
    }

    /// The smallest dungeon found that breaks the solution.
    pub fn counterexample(&self) -> Option<&Dungeon> {
        Some(&self.failure.as_ref()?.case.dungeon)
    }

    /// The failure in one line.
    pub fn summary(&self) -> Option<String> {
        let Failure { case, reply, .. } = self.failure.as_ref()?;
        let got = reply.described(self.timeout);
        Some(format!("Expected {}; your solution gave {got}.", least_health(&case.dungeon)))
    }

    /// The run on the counterexample, if one was recorded.
    pub fn into_replay(self) -> Option<Replay> {
        self.failure?.replay
    }

    /// `file` is `None` for a command.
    pub fn json(&self, file: Option<&Path>) -> Value {
        let outcome = |it: &Failure| outcome_json(&it.case.dungeon, it.reply.number());
        json!({
            "passed": self.failure.is_none(),
            "cases": self.cases,
            "counterexample": self.failure.as_ref().map(outcome),
            "file": file.map(Path::to_string_lossy),
            "verdict": self.verdict(),
            "mistake": self.mistake(),
            "fix": self.fix().map(Fix::json),
        })
    }

    /// The whole report, if it tells something that the JSON has no place for.
    pub fn beyond_json(&self) -> Option<String> {
        match &self.failure {
            Some(failure) if !failure.is_wrong_answer() => {
                Some(format!("{}\n\n{}", self.evidence(), self.advice(false)))
            }
            _ => self.joined_notes(),
        }
    }

    /// The first part of the report, which need not wait for the fix.
    pub fn evidence(&self) -> String {
        let Some(failure) = &self.failure else {
            return format!(
                "Passed: right on all {} tried, from 1×1 to {LEETCODE_MAX_SIDE}×{LEETCODE_MAX_SIDE}.\n\
                 That is evidence, not a proof. Another --seed tries other dungeons.",
                counted(self.cases, "dungeon")
            );
        };
        let dungeon = &failure.case.dungeon;
        let got = failure.reply.described(self.timeout);
        let mut paragraphs = vec![
            format!("{} on this {} dungeon:", failure.headline(), dungeon.size()),
            drawing(dungeon),
            format!("  Expected  {}\n  Got       {got}", least_health(dungeon)),
        ];
        let listed = |title: &str, lines: &[String]| {
            (!lines.is_empty()).then(|| format!("{title}:\n  {}", lines.join("\n  ")))
        };
        paragraphs.extend(failure.remains.crash.iter().map(|crash| crash.sentence.clone()));
        paragraphs.extend(listed("Its error output ends", &failure.remains.errors));
        if let Some(replay) = &failure.replay {
            paragraphs.extend(listed("On this dungeon it printed", &replay.printed));
            paragraphs.extend(replay.side_by_side().filter(|_| !replay.is_trivial()));
        }
        paragraphs.join("\n\n")
    }

    /// The rest: what is wrong, and what to do next.
    pub fn advice(&self, shows_fix: bool) -> String {
        let Some(failure) = &self.failure else {
            let next = "Next, if you have not yet, do it with one row of the table. To see how:\n  \
                        dungeon --approach one-row";
            return self.joined_notes().map_or(next.into(), |notes| format!("{notes}\n\n{next}"));
        };
        let mut paragraphs = self.diagnosis(shows_fix);
        let solved = Solved::new(failure.case.dungeon.clone());
        if !failure.is_too_much() && solved.size().route_len() <= LONGEST_PATH_SHOWN {
            paragraphs.push(optimal_path(&solved));
        }
        paragraphs.extend(self.joined_notes());
        paragraphs.push(self.next_steps(failure));
        paragraphs.join("\n\n")
    }

    fn joined_notes(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("\n"))
    }

    /// A fix is the whole diagnosis, so that nothing else can contradict it.
    pub(super) fn diagnosis(&self, shows_fix: bool) -> Vec<String> {
        let Some(failure) = &self.failure else {
            return vec!["It is right on every dungeon tried, so there is nothing to edit.".into()];
        };
        let search = self.fix_search.as_ref().map(|search| match search {
            FixSearch::Found(fix) => line_to_edit(fix, shows_fix),
            FixSearch::NoneWorks => "None of the small edits that we try makes it pass.".into(),
            FixSearch::OutOfTime(budget) => {
                format!("No small edit made it pass within {budget:?}. --timeout allows more time.")
            }
            FixSearch::TooLong => {
                format!(
                    "No edit was tried, as the file is over {} bytes.",
                    grouped(MAX_SOURCE_BYTES)
                )
            }
        });
        let without_fix =
            failure.diagnosis(self.cases - 1, self.file.is_none()).filter(|_| self.fix().is_none());
        search.into_iter().chain(without_fix).collect()
    }

    fn next_steps(&self, failure: &Failure) -> String {
        let dungeon = &failure.case.dungeon;
        let typed = Some(vec![dungeon.to_string()])
            .filter(|it| it[0].len() <= LONGEST_ARGUMENT && !failure.is_too_much());
        let named = failure.case.origin.arguments().filter(|_| !is_drawn(dungeon.size()));
        let Some(source) = named.or(typed).and_then(|words| command_line(&words)) else {
            return "Add --open to step through it.".into();
        };
        let file = self.file.as_ref().and_then(|file| {
            command_line(&[if file.starts_with('-') { format!("./{file}") } else { file.clone() }])
        });
        let mut steps = match file {
            Some(file) => {
                let is_replayable = failure.replay.is_some()
                    || matches!(failure.circumstance, Circumstance::Varies(_));
                let on = if is_replayable { format!(" {source}") } else { String::new() };
                format!(
                    "Watch your own code, or add --open:\n  dungeon replay {file}{on}\n\
                     Step through our solution:\n  dungeon {source}"
                )
            }
            None => format!("Step through it, or add --open:\n  dungeon {source}"),
        };
        if let [Mistake::Flawed(approach)] = failure.mistakes()[..] {
            let name = approach.name;
            steps += &if approach.answer(dungeon).map(i128::from) == failure.reply.number() {
                format!("\nWatch {name} go wrong:\n  dungeon {source} --approach {name}")
            } else {
                format!(
                    "\nOur {name} breaks ties another way, so watch it go wrong on another dungeon:\n  \
                     dungeon --example {name}-trap --approach {name}"
                )
            };
        }
        steps
    }
}

fn line_to_edit(fix: &Fix, shows_fix: bool) -> String {
    let numbers: Vec<_> = fix.lines.iter().map(|it| it.line.to_string()).collect();
    let (lines, are) = if numbers.len() == 1 { ("line", "is") } else { ("lines", "are") };
    let mut text = format!("The {lines} to edit {are} {} ({}):", numbers.join(", "), fix.name);
    let width = numbers.last().map_or(0, String::len);
    for edited in &fix.lines {
        text +=
            &format!("\n  {:width$} | {}", edited.line, excerpt(edited.was.trim(), WIDEST_SOURCE));
        if shows_fix {
            text +=
                &format!("\n  {:width$} > {}", "", excerpt(edited.becomes.trim(), WIDEST_SOURCE));
        }
    }
    let proof = if shows_fix {
        "With that edit, a copy passes every dungeon. Your file is unchanged."
    } else {
        "With a small edit there, a copy passes every dungeon. --show-fix shows it."
    };
    format!("{text}\n{}\n{proof}", fix.hint)
}

fn drawing(dungeon: &Dungeon) -> String {
    if !is_drawn(dungeon.size()) {
        return match dungeon.cells() {
            [first, rest @ ..] if rest.iter().all(|room| room == first) => {
                format!("  (every room is {first})")
            }
            [first, rest @ .., last] if rest.iter().all(|room| room == first) => {
                format!("  (every room is {first} but the last, which is {last})")
            }
            _ => "  (too large to draw; --json prints its rooms)".into(),
        };
    }
    let width = 2 + dungeon.cells().iter().map(|&room| width_of(room.into())).max().unwrap_or(0);
    let line = |row: &[i32]| row.iter().map(|room| format!("{room:width$}")).collect::<String>();
    dungeon.rows().map(line).collect::<Vec<_>>().join("\n")
}

/// A column for each room of the path, in blocks that fit 80 columns.
fn optimal_path(solved: &Solved) -> String {
    const ROOMS_ACROSS: usize = 8;
    let path = &solved.path;
    let start = solved.answer();
    let columns: Vec<_> = (path.rooms().iter().zip(path.health(start)))
        .map(|(&pos, left)| [pos.to_string(), signed(solved.dungeon.room(pos)), left.to_string()])
        .collect();
    let mut text = format!("An optimal path, starting with {start} health:");
    for block in columns.chunks(ROOMS_ACROSS) {
        for (line, label) in ["room", "value", "health"].into_iter().enumerate() {
            text += &format!("\n  {label:6}");
            text.extend(block.iter().map(|column| format!("{:>8}", column[line])));
        }
    }
    text
}
