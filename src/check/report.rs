//! The verdict, in words and as JSON.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::cases::MOST_SIDE;
use super::mistake::Mistake;
use super::runner::Reply;
use crate::approach::{Solved, least_health};
use crate::dungeon::{Dungeon, Size};
use crate::origin::Loaded;
use crate::text::{counted, signed, width_of};

/// Even trying every route is quick up to here, so a time-out means an endless loop.
const MOST_ROOMS_OF_A_HANG: usize = 64;
const MOST_DRAWN: Size = Size::new(24, 12);
const LONGEST_PATH_SHOWN: usize = 40;
/// Every system takes a command-line argument of this length.
const LONGEST_ARGUMENT: usize = 8000;

pub struct Report {
    /// How many of the cases were tried, the one that failed included.
    pub(super) cases: usize,
    pub(super) timeout: Duration,
    pub(super) fault: Option<Fault>,
}

#[derive(Clone)]
pub struct Fault {
    pub case: Loaded,
    pub reply: Reply,
    /// The end of the program's error output.
    pub errors: Vec<String>,
    pub circumstance: Circumstance,
    pub mistake: Option<Mistake>,
}

/// When the fault shows.
#[derive(Clone)]
pub enum Circumstance {
    Alone,
    /// Only in a process that has solved this dungeon first.
    After(Dungeon),
    /// Only in a process that has solved many others first.
    AfterOthers,
    /// Not on a second try.
    Once,
}

impl Report {
    /// The dungeon that breaks the solution, and a line that recalls how.
    pub fn counterexample(&self) -> Option<(&Dungeon, String)> {
        let fault = self.fault.as_ref()?;
        let (dungeon, got) = (&fault.case.dungeon, self.verdict(fault).1);
        Some((dungeon, format!("Expected {}; your solution gave {got}.", least_health(dungeon))))
    }

    /// The kind of fault, and what came back.
    fn verdict(&self, fault: &Fault) -> (&'static str, String) {
        match &fault.reply {
            Reply::Number(got) => ("Wrong answer", got.to_string()),
            Reply::NotANumber(text) if text.is_empty() => ("No answer", "nothing".into()),
            Reply::NotANumber(text) => ("Not a whole number", text.clone()),
            Reply::Crashed(how) => ("Crashed", format!("no answer ({how})")),
            Reply::TimedOut => (
                if fault.is_too_slow() { "Too slow" } else { "Timed out" },
                format!("no answer within {:?}", self.timeout),
            ),
        }
    }

    pub fn json(&self) -> String {
        let counterexample = self.fault.as_ref().map_or("null".into(), |fault| {
            let (rooms, expected) = (&fault.case.dungeon, least_health(&fault.case.dungeon));
            let got = fault.got().map_or("null".into(), |got| got.to_string());
            format!(r#"{{"rooms":{rooms},"expected":{expected},"got":{got}}}"#)
        });
        let (passed, cases) = (self.fault.is_none(), self.cases);
        format!(r#"{{"passed":{passed},"cases":{cases},"counterexample":{counterexample}}}"#)
    }

    /// The whole report, if it tells something that the JSON has no place for.
    pub fn beyond_json(&self) -> Option<String> {
        let fault = self.fault.as_ref()?;
        let is_plain = fault.got().is_some() && matches!(fault.circumstance, Circumstance::Alone);
        (!is_plain).then(|| self.to_string())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some(fault) = &self.fault else {
            let tried = counted(self.cases, "dungeon");
            writeln!(
                f,
                "Passed: right on all {tried} tried, from 1×1 to {MOST_SIDE}×{MOST_SIDE}."
            )?;
            return write!(
                f,
                "That is evidence, not a proof. Another --seed tries other dungeons."
            );
        };
        let solved = Solved::new(fault.case.dungeon.clone());
        let (headline, got) = self.verdict(fault);
        let mut paragraphs = vec![
            format!("{headline} on this {} dungeon:", solved.size()),
            drawing(&solved.dungeon),
            format!("  Expected  {}\n  Got       {got}", solved.answer()),
        ];
        paragraphs.extend(fault.diagnosis(self.cases - 1));
        if !fault.errors.is_empty() {
            paragraphs.push(format!("Its error output ends:\n  {}", fault.errors.join("\n  ")));
        }
        if !fault.is_too_slow() && solved.size().route_len() <= LONGEST_PATH_SHOWN {
            paragraphs.push(optimal_path(&solved));
        }
        paragraphs.push(fault.next_steps());
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl Fault {
    pub fn is_too_slow(&self) -> bool {
        self.reply == Reply::TimedOut && self.case.dungeon.size().rooms() > MOST_ROOMS_OF_A_HANG
    }

    fn got(&self) -> Option<i128> {
        if let Reply::Number(got) = self.reply { Some(got) } else { None }
    }

    fn diagnosis(&self, passed: usize) -> Option<String> {
        const KEPT: &str = "Something is carried over between calls: look for a global, a static, \
                            a class\nattribute, a default argument or memory that is never set.";
        /// How the GNU C++ library words it.
        const BAD_INDEX: &str = "__n < this->size()";
        let is_first = passed == 0;
        let passed = counted(passed, "dungeon");
        Some(match &self.circumstance {
            Circumstance::After(earlier) if is_drawn(earlier.size()) => {
                format!(
                    "It is right on this dungeon alone, and fails after solving {earlier}.\n{KEPT}"
                )
            }
            Circumstance::After(_) | Circumstance::AfterOthers => {
                format!(
                    "It is right on this dungeon alone, and failed after solving others.\n{KEPT}"
                )
            }
            Circumstance::Once => {
                "It was right on a second try, so it depends on more than the dungeon.".into()
            }
            Circumstance::Alone if self.is_too_slow() => format!(
                "It was right on the {passed} before this one. If it solves the same room\n\
                 again and again, remember each room's result. --timeout allows more time."
            ),
            Circumstance::Alone if self.reply == Reply::TimedOut => {
                "On a dungeon this small, look for a loop that never ends.".into()
            }
            Circumstance::Alone if self.errors.iter().any(|line| line.contains(BAD_INDEX)) => {
                "An index is out of range.".into()
            }
            Circumstance::Alone if is_first && matches!(self.reply, Reply::Crashed(_)) => {
                "This was the very first dungeon, so it may not be starting properly.".into()
            }
            Circumstance::Alone => {
                let (name, why) = self.mistake.map(|it| (it.name(), it.explanation()))?;
                format!("On every dungeon tried, its answers match a known mistake: {name}.\n{why}")
            }
        })
    }

    fn next_steps(&self) -> String {
        let dungeon = &self.case.dungeon;
        let typed = Some(vec![dungeon.to_string()]).filter(|it| it[0].len() <= LONGEST_ARGUMENT);
        let named = self.case.origin.arguments().filter(|_| !is_drawn(dungeon.size()));
        let quoted = |words: Vec<String>| shlex::try_join(words.iter().map(String::as_str)).ok();
        let Some(source) = named.or(typed).and_then(quoted) else {
            return "Add --open to step through it.".into();
        };
        let mut steps = format!("Step through it, or add --open:\n  dungeon {source}");
        if let Some(Mistake::Flawed(approach)) = self.mistake {
            let name = approach.name;
            steps += &if approach.answer(dungeon).map(i128::from) == self.got() {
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

fn is_drawn(size: Size) -> bool {
    MOST_DRAWN.contains(size.princess())
}

fn drawing(dungeon: &Dungeon) -> String {
    if !is_drawn(dungeon.size()) {
        return "  (too large to draw; --json prints its rooms)".into();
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
