//! How a solution fails on one dungeon, and what that points to.

use super::mistake::Mistake;
use crate::check::run::{Remains, Reply};
use crate::check::trace::{MAX_REPLAY_ROOMS, Replay};
use crate::dungeon::{Dungeon, Size};
use crate::origin::Loaded;
use crate::text::counted;

/// Even trying every route is quick up to here, so a time-out means an endless loop.
pub const MAX_ROOMS_OF_A_HANG: usize = 64;
const MAX_DRAWN: Size = Size::new(24, 12);

pub struct Failure {
    pub case: Loaded,
    pub reply: Reply,
    pub remains: Remains,
    pub circumstance: Circumstance,
    /// Those that predict every answer. Some mistakes cannot be told apart that way.
    pub suspects: Vec<Mistake>,
    pub replay: Option<Replay>,
}

/// When the failure shows.
pub enum Circumstance {
    Alone,
    /// Only in a process that has solved others first. With one that is enough, if any is.
    After(Option<Dungeon>),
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
    pub fn new(case: Loaded, reply: Reply, remains: Remains) -> Self {
        let wanted_memory = remains.wanted_memory && matches!(reply, Reply::Crashed(_));
        let reply = if wanted_memory { Reply::OutOfMemory } else { reply };
        let circumstance = Circumstance::Alone;
        Self { case, reply, remains, circumstance, suspects: Vec::new(), replay: None }
    }

    pub fn headline(&self) -> &'static str {
        match &self.reply {
            Reply::Number(_) => "Wrong answer",
            Reply::NotANumber(text) if text.is_empty() => "No answer",
            Reply::NotANumber(_) => "Not a whole number",
            Reply::Crashed(_) => "Crashed",
            Reply::TimedOut if self.is_too_slow() => "Too slow",
            Reply::TimedOut => "Timed out",
            Reply::OutOfMemory => "Out of memory",
        }
    }

    pub fn is_too_slow(&self) -> bool {
        self.reply == Reply::TimedOut && self.is_too_much()
    }

    /// Whether it is the dungeon's size that it cannot cope with.
    pub fn is_too_much(&self) -> bool {
        self.reply.is_over_a_limit() && self.case.dungeon.size().rooms() > MAX_ROOMS_OF_A_HANG
    }

    pub fn is_wrong_answer(&self) -> bool {
        self.reply.number().is_some() && matches!(self.circumstance, Circumstance::Alone)
    }

    pub fn is_worth_tracing(&self) -> bool {
        !self.reply.is_over_a_limit()
            && matches!(self.circumstance, Circumstance::Alone)
            && self.case.dungeon.size().rooms() <= MAX_REPLAY_ROOMS
    }

    /// Whether a small edit might mend it, and could be proved to.
    pub fn may_be_a_slip(&self) -> bool {
        let mistakes = self.mistakes();
        let is_an_idea = |it: &Mistake| matches!(it, Mistake::Flawed(_) | Mistake::BestTotal);
        let is_a_wrong_idea = !mistakes.is_empty() && mistakes.iter().all(is_an_idea);
        !is_a_wrong_idea && !matches!(self.circumstance, Circumstance::Once)
    }

    /// Where the failure shows, which need not be where its cause is.
    pub fn line(&self) -> Option<usize> {
        self.remains.line.or_else(|| self.replay.as_ref()?.first_wrong()?.line)
    }

    /// The suspects. Its table tells best totals from a forgotten clamp.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = self.suspects.clone();
        match self.replay.as_ref().map(|replay| &replay.table) {
            Some(table) if table.idea == Some(Mistake::BestTotal) => {
                mistakes.retain(|it| !matches!(it, Mistake::Slip(_)))
            }
            Some(table) if table.holds_needs() => mistakes.retain(|&it| it != Mistake::BestTotal),
            _ => {}
        }
        mistakes
    }

    /// The best name that there is for what is wrong, given that of the edit which mends it.
    pub fn name(&self, proved: Option<&str>) -> Option<String> {
        let names: Vec<_> = self.mistakes().into_iter().map(Mistake::name).collect();
        let name = match (&self.circumstance, &self.remains.crash, proved) {
            (Circumstance::ForTheseValues, ..) => "memo mark",
            (Circumstance::Alone, Some(crash), _) => crash.name,
            (_, _, Some(proved)) => proved,
            (Circumstance::Alone, ..) => return (!names.is_empty()).then(|| names.join(" or ")),
            (Circumstance::After(_), ..) => "state carried over",
            (Circumstance::Once | Circumstance::Varies(_), ..) => "answers vary",
        };
        Some(name.into())
    }

    /// What can be said without a fix. `passed` dungeons came before this one.
    pub fn diagnosis(&self, passed: usize, is_command: bool) -> Option<String> {
        const KEPT: &str = "Something is carried over between calls: look for a global, a static, \
                            a class\nattribute, a default argument or memory that is never set.";
        const VARIES: &str = "Its answers differ between runs: look for memory that is never set, \
                              or chance.";
        Some(match &self.circumstance {
            Circumstance::After(Some(earlier)) if is_drawn(earlier.size()) => {
                format!("It is right on this dungeon alone, and fails after solving {earlier}.\n{KEPT}")
            }
            Circumstance::After(_) => {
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
                "It was right on the {} before this one. If it solves the same room\n\
                 again and again, remember each room's result. --timeout allows more time.",
                counted(passed, "dungeon")
            ),
            Circumstance::Alone => match self.reply {
                Reply::TimedOut => "On a dungeon this small, look for a loop that never ends.".into(),
                Reply::OutOfMemory => {
                    "Look for a list or a queue that never stops growing, or one entry for each route.".into()
                }
                Reply::Crashed(_) if is_command && passed == 0 => {
                    "This was the very first dungeon, so it may not be starting properly.".into()
                }
                _ => self.known_mistakes().or_else(|| self.observation())?,
            },
        })
    }

    fn known_mistakes(&self) -> Option<String> {
        if self.suspects.is_empty() {
            return None;
        }
        let names = self.name(None)?;
        let mut text =
            format!("On every dungeon tried, its answers match a known mistake: {names}.");
        for mistake in self.mistakes() {
            if let Mistake::Flawed(approach) = mistake {
                text += &format!("\n{}.", approach.method);
            }
            text += &format!("\n{}", mistake.flaw());
        }
        Some(text)
    }

    fn observation(&self) -> Option<String> {
        let replay = self.replay.as_ref().filter(|replay| !replay.is_trivial())?;
        let observation = replay.observation()?;
        let Some(wrong) = replay.first_wrong() else { return Some(observation) };
        let due = replay.solved.formula(wrong.pos).equation(&format!("The need at {}", wrong.pos));
        Some(format!("The first wrong cell is {}.\n{observation}\n{due}.", wrong.pos))
    }
}
