//! The verdict, in words and as JSON.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::run::process::MAX_MEMORY;
use super::run::runner::Reply;
use super::search::cases::LEETCODE_MAX_SIDE;
use super::search::failure::{Circumstance, Failure, is_drawn};
use super::search::mistake::Mistake;
use super::trace::{Finding, Replay};
use crate::dungeon::Dungeon;
use crate::solution::{Solved, least_health};
use crate::text::{counted, signed, width_of};

const LONGEST_PATH_SHOWN: usize = 40;
/// Every system takes a command-line argument of this length.
const LONGEST_ARGUMENT: usize = 8000;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    NoAnswer,
    NotAWholeNumber,
    Crashed,
    TimedOut,
    TooSlow,
    OutOfMemory,
}

impl Verdict {
    pub fn headline(self) -> &'static str {
        match self {
            Self::Passed => "Passed",
            Self::WrongAnswer => "Wrong answer",
            Self::NoAnswer => "No answer",
            Self::NotAWholeNumber => "Not a whole number",
            Self::Crashed => "Crashed",
            Self::TimedOut => "Timed out",
            Self::TooSlow => "Too slow",
            Self::OutOfMemory => "Out of memory",
        }
    }

    /// As JSON and tables have it.
    pub fn name(self) -> String {
        self.headline().to_lowercase()
    }
}

/// What came back, to follow "Got".
pub fn described(reply: &Reply, timeout: Duration) -> String {
    match reply {
        Reply::Number(got) => got.to_string(),
        Reply::NotANumber(text) if text.is_empty() => "nothing".into(),
        Reply::NotANumber(text) => text.clone(),
        Reply::Crashed(how) => format!("no answer ({how})"),
        Reply::TimedOut => format!("no answer within {timeout:?}"),
        Reply::OutOfMemory => format!("no answer within {} GiB of memory", MAX_MEMORY >> 30),
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let Some(failure) = &self.failure else { return Verdict::Passed };
        match &failure.reply {
            Reply::Number(_) => Verdict::WrongAnswer,
            Reply::NotANumber(text) if text.is_empty() => Verdict::NoAnswer,
            Reply::NotANumber(_) => Verdict::NotAWholeNumber,
            Reply::Crashed(_) => Verdict::Crashed,
            Reply::TimedOut if failure.is_too_slow() => Verdict::TooSlow,
            Reply::TimedOut => Verdict::TimedOut,
            Reply::OutOfMemory => Verdict::OutOfMemory,
        }
    }

    pub fn mistake(&self) -> Option<String> {
        self.failure.as_ref()?.name()
    }

    /// The smallest dungeon found that breaks the solution.
    pub fn counterexample(&self) -> Option<&Dungeon> {
        Some(&self.failure.as_ref()?.case.dungeon)
    }

    /// The failure in one line.
    pub fn summary(&self) -> Option<String> {
        let Failure { case, reply, .. } = self.failure.as_ref()?;
        let (expected, got) = (least_health(&case.dungeon), described(reply, self.timeout));
        Some(format!("Expected {expected}; your solution gave {got}."))
    }

    /// The run on the counterexample, if one was recorded.
    pub fn into_replay(self) -> Option<Replay> {
        self.failure?.replay
    }

    /// One line. `file` is `None` for a command.
    pub fn json(&self, file: Option<&Path>) -> String {
        let counterexample = self.failure.as_ref().map_or("null".into(), |failure| {
            let (rooms, expected) = (&failure.case.dungeon, least_health(&failure.case.dungeon));
            let got = failure.reply.number().map_or("null".into(), |got| got.to_string());
            format!(r#"{{"rooms":{rooms},"expected":{expected},"got":{got}}}"#)
        });
        let (passed, cases) = (self.failure.is_none(), self.cases);
        let file = Value::from(file.map(Path::to_string_lossy));
        let (verdict, mistake) = (Value::from(self.verdict().name()), Value::from(self.mistake()));
        format!(
            r#"{{"passed":{passed},"cases":{cases},"counterexample":{counterexample},"file":{file},"verdict":{verdict},"mistake":{mistake}}}"#
        )
    }

    /// The whole report, if it tells something that the JSON has no place for.
    pub fn beyond_json(&self) -> Option<String> {
        match &self.failure {
            Some(failure) if !failure.is_wrong_answer() => Some(self.to_string()),
            _ => (!self.notes.is_empty()).then(|| self.notes.join("\n")),
        }
    }

    fn paragraphs_on(&self, failure: &Failure) -> Vec<String> {
        let solved = Solved::new(failure.case.dungeon.clone());
        let got = described(&failure.reply, self.timeout);
        let mut paragraphs = vec![
            format!("{} on this {} dungeon:", self.verdict().headline(), solved.size()),
            drawing(&solved.dungeon),
            format!("  Expected  {}\n  Got       {got}", solved.answer()),
        ];
        paragraphs.extend(failure.diagnosis(self.cases - 1));
        let listed = |title: &str, lines: &[String]| {
            (!lines.is_empty()).then(|| format!("{title}:\n  {}", lines.join("\n  ")))
        };
        if let Some(replay) = &failure.replay {
            // A mistake in the whole plan has been explained once already.
            let is_told = !failure.suspects.is_empty()
                && matches!(failure.finding(), Some(Finding::BestTotals | Finding::Forward));
            if !replay.is_trivial() {
                paragraphs.extend(replay.side_by_side());
                paragraphs.extend(replay.explanation().filter(|_| !is_told));
            }
            paragraphs.extend(listed("On this dungeon it printed", &replay.printed));
        }
        paragraphs.extend(listed("Its error output ends", &failure.remains.errors));
        if !failure.is_too_much() && solved.size().route_len() <= LONGEST_PATH_SHOWN {
            paragraphs.push(optimal_path(&solved));
        }
        paragraphs.push(self.next_steps(failure));
        paragraphs
    }

    fn next_steps(&self, failure: &Failure) -> String {
        let dungeon = &failure.case.dungeon;
        let typed = Some(vec![dungeon.to_string()])
            .filter(|it| it[0].len() <= LONGEST_ARGUMENT && !failure.is_too_much());
        let named = failure.case.origin.arguments().filter(|_| !is_drawn(dungeon.size()));
        let quoted = |words: Vec<String>| crate::system::shell::command_line(&words);
        let Some(source) = named.or(typed).and_then(quoted) else {
            return "Add --open to step through it.".into();
        };
        let as_argument =
            |file: &String| if file.starts_with('-') { format!("./{file}") } else { file.clone() };
        let mut steps = match self.file.iter().map(as_argument).find_map(|file| quoted(vec![file]))
        {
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

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut paragraphs = match &self.failure {
            Some(failure) => self.paragraphs_on(failure),
            None => vec![format!(
                "Passed: right on all {} tried, from 1×1 to {LEETCODE_MAX_SIDE}×{LEETCODE_MAX_SIDE}.\n\
                 That is evidence, not a proof. Another --seed tries other dungeons.",
                counted(self.cases, "dungeon")
            )],
        };
        if !self.notes.is_empty() {
            // After the verdict and its evidence, and before what to do next.
            paragraphs.insert((paragraphs.len() - 1).max(1), self.notes.join("\n"));
        }
        f.write_str(&paragraphs.join("\n\n"))
    }
}

fn drawing(dungeon: &Dungeon) -> String {
    if !is_drawn(dungeon.size()) {
        return match dungeon.cells() {
            [first, rest @ .., last] if rest.iter().all(|room| room == first) => {
                let but = if last == first {
                    String::new()
                } else {
                    format!(" but the last, which is {last}")
                };
                format!("  (every room is {first}{but})")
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
    let (path, start) = (&solved.path, solved.answer());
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
