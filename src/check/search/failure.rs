//! How a solution fails on one dungeon, and what that points to.

use super::mistake::Mistake;
use crate::check::record::MAX_REPLAY_ROOMS;
use crate::check::run::runner::{ProcessOutput, Reply};
use crate::check::trace::{Finding, Replay};
use crate::dungeon::{Dungeon, Size};
use crate::origin::Loaded;
use crate::text::counted;

/// Even trying every route is quick up to here, so a time-out means an endless loop.
const MAX_ROOMS_OF_A_HANG: usize = 64;
const MAX_DRAWN: Size = Size::new(24, 12);

pub struct Failure {
    pub case: Loaded,
    pub reply: Reply,
    pub remains: ProcessOutput,
    pub circumstance: Circumstance,
    /// Those that predict every answer. Some mistakes cannot be told apart that way.
    pub suspects: Vec<Mistake>,
    pub replay: Option<Replay>,
}

/// When the failure shows.
pub enum Circumstance {
    Alone,
    /// Only in a process that has solved this dungeon first.
    After(Dungeon),
    /// Only in a process that has solved many others first.
    AfterOthers,
    /// Not on a second try.
    Once,
    /// Another new process gave this other answer.
    Varies(i128),
    /// Too slow here, and quick on other rooms of the same size.
    ForTheseValues,
}

pub fn is_drawn(size: Size) -> bool {
    MAX_DRAWN.contains(size.princess())
}

impl Failure {
    pub fn new(case: Loaded, reply: Reply, remains: ProcessOutput) -> Self {
        let wanted_memory = remains.wanted_memory && matches!(reply, Reply::Crashed(_));
        let reply = if wanted_memory { Reply::OutOfMemory } else { reply };
        let circumstance = Circumstance::Alone;
        Self { case, reply, remains, circumstance, suspects: Vec::new(), replay: None }
    }

    pub fn is_too_slow(&self) -> bool {
        self.reply == Reply::TimedOut && self.case.dungeon.size().rooms() > MAX_ROOMS_OF_A_HANG
    }

    /// Whether it is the dungeon's size that it cannot cope with.
    pub fn is_too_much(&self) -> bool {
        matches!(self.reply, Reply::TimedOut | Reply::OutOfMemory)
            && self.case.dungeon.size().rooms() > MAX_ROOMS_OF_A_HANG
    }

    pub fn is_wrong_answer(&self) -> bool {
        self.reply.number().is_some() && matches!(self.circumstance, Circumstance::Alone)
    }

    pub fn is_worth_tracing(&self) -> bool {
        !matches!(self.reply, Reply::TimedOut | Reply::OutOfMemory)
            && matches!(self.circumstance, Circumstance::Alone)
            && self.case.dungeon.size().rooms() <= MAX_REPLAY_ROOMS
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.replay.as_ref()?.table.finding.as_ref()
    }

    /// The suspects, or the one of them that its table points to.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let traced = self.finding().and_then(Finding::name);
        let confirmed = self.suspects.iter().find(|suspect| Some(suspect.name()) == traced);
        confirmed.map_or_else(|| self.suspects.clone(), |&confirmed| vec![confirmed])
    }

    /// The best name that there is for what is wrong.
    pub fn name(&self) -> Option<String> {
        let names: Vec<_> = self.mistakes().into_iter().map(Mistake::name).collect();
        let name = match self.circumstance {
            Circumstance::Alone if !names.is_empty() => return Some(names.join(" or ")),
            Circumstance::Alone => match &self.remains.crash {
                Some(crash) => crash.name,
                None => self.finding()?.name()?,
            },
            Circumstance::After(_) | Circumstance::AfterOthers => "state carried over",
            Circumstance::Once | Circumstance::Varies(_) => "answers vary",
            Circumstance::ForTheseValues => "memo mark",
        };
        Some(name.into())
    }

    /// `passed` dungeons came before this one.
    pub fn diagnosis(&self, passed: usize) -> Option<String> {
        const KEPT: &str = "Something is carried over between calls: look for a global, a static, \
                            a class\nattribute, a default argument or memory that is never set.";
        const VARIES: &str = "Its answers differ between runs: look for memory that is never set, \
                              or chance.";
        let is_first = passed == 0;
        let passed = counted(passed, "dungeon");
        Some(match &self.circumstance {
            Circumstance::After(earlier) if is_drawn(earlier.size()) => {
                format!("It is right on this dungeon alone, and fails after solving {earlier}.\n{KEPT}")
            }
            Circumstance::After(_) | Circumstance::AfterOthers => {
                format!("It is right on this dungeon alone, and failed after solving others.\n{KEPT}")
            }
            Circumstance::Once => format!("It was right on a second try.\n{VARIES}"),
            Circumstance::Varies(other) => format!("Another run on this dungeon gave {other}.\n{VARIES}"),
            Circumstance::ForTheseValues => {
                "It is quick on a dungeon of this size that is all strong demons. That points to a\n\
                 memo whose mark for \"not worked out\" is also a real value, such as 0, 1 or -1:\n\
                 a room with that result is solved again and again."
                    .into()
            }
            Circumstance::Alone if self.is_too_slow() => format!(
                "It was right on the {passed} before this one. If it solves the same room\n\
                 again and again, remember each room's result. --timeout allows more time."
            ),
            Circumstance::Alone => match (&self.reply, &self.remains.crash) {
                (_, Some(crash)) => crash.sentence.clone(),
                (Reply::TimedOut, _) => "On a dungeon this small, look for a loop that never ends.".into(),
                (Reply::OutOfMemory, _) => {
                    "Look for a list or a queue that never stops growing, or one entry for each route.".into()
                }
                (Reply::Crashed(_), _) if is_first && self.replay.as_ref().is_none_or(|it| it.source.is_empty()) => {
                    "This was the very first dungeon, so it may not be starting properly.".into()
                }
                _ => self.known_mistakes()?,
            },
        })
    }

    fn known_mistakes(&self) -> Option<String> {
        let mistakes = self.mistakes();
        let names: Vec<_> = mistakes.iter().map(|mistake| mistake.name()).collect();
        let mut text = format!(
            "On every dungeon tried, its answers match a known mistake: {}.",
            names.join(" or ")
        );
        if mistakes.len() > 1 {
            text += "\nThey give the same answers.";
        }
        text.extend(mistakes.iter().map(|mistake| format!("\n{}", mistake.explanation())));
        (!mistakes.is_empty()).then_some(text)
    }
}
