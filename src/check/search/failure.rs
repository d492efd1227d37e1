//! What was seen of a solution on the dungeon that it fails. `report` puts it into words.

use super::mistake::Mistake;
use super::twins::AnsweredTwins;
use crate::check::run::{ProcessOutput, Reply};
use crate::check::trace::{MAX_REPLAY_ROOMS, RecordedRun};
use crate::dungeon::Dungeon;
use crate::origin::Loaded;

/// No method is slow on so few rooms, so only here does a time-out mean an endless loop.
const MAX_TINY_ROOMS: usize = 9;

pub struct Failure {
    pub case: Loaded,
    pub reply: Reply,
    pub output: ProcessOutput,
    pub circumstance: Circumstance,
    /// The known mistakes that predict every answer. Some cannot be told apart that way.
    pub mistakes: Vec<Mistake>,
    /// Whether it is right on the same corridor turned from a row to a column, or the reverse.
    pub is_right_when_turned: bool,
    /// Twins of which it gets one wrong, though it counts each of their best routes rightly.
    pub twins: Option<AnsweredTwins>,
    pub replay: Option<RecordedRun>,
}

/// When the failure shows.
pub enum Circumstance {
    /// In every new process.
    InEveryProcess,
    /// Only in a process that has solved other dungeons first. With one that is enough, if any is.
    AfterOthers(Option<Dungeon>),
    /// Not on a second try.
    NotRepeated,
    /// Another new process gave this other answer.
    Varies(i128),
    /// Too slow here, and quick on a dungeon of the same size that is all strong demons.
    QuickOnStrongDemons,
    /// Too slow here, and quick on a dungeon of the same size with small values.
    QuickOnSmallValues,
}

impl Failure {
    /// A failure as first seen, before any follow-up. A crash for want of memory counts as running
    /// out of memory.
    pub fn new(case: Loaded, reply: Reply, output: ProcessOutput) -> Self {
        let wanted_memory = output.wanted_memory && matches!(reply, Reply::Crashed(_));
        Self {
            case,
            reply: if wanted_memory { Reply::OutOfMemory } else { reply },
            output,
            circumstance: Circumstance::InEveryProcess,
            mistakes: Vec::new(),
            is_right_when_turned: false,
            twins: None,
            replay: None,
        }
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

    /// Whether the solution ran out of time on a dungeon that is not tiny.
    pub fn is_too_slow(&self) -> bool {
        self.reply == Reply::TimedOut && self.is_too_large_to_solve()
    }

    /// Whether the dungeon is too large for the solution: it ran out of time or memory, and not on
    /// one so tiny that only an endless loop could explain that.
    pub fn is_too_large_to_solve(&self) -> bool {
        self.reply.is_over_a_limit() && self.case.dungeon.size().rooms() > MAX_TINY_ROOMS
    }

    /// Whether every new process gives the same wrong number.
    pub fn is_wrong_answer(&self) -> bool {
        self.reply.number().is_some() && matches!(self.circumstance, Circumstance::InEveryProcess)
    }

    /// Whether the failure depends on something besides the dungeon, such as earlier calls.
    pub fn is_erratic(&self) -> bool {
        use Circumstance::{AfterOthers, NotRepeated, Varies};
        matches!(self.circumstance, AfterOthers(_) | NotRepeated | Varies(_))
    }

    /// Whether the solution crashed because its sandbox refused it something. It may well be right.
    pub fn is_refusal(&self) -> bool {
        self.output.crash.as_ref().is_some_and(|crash| crash.is_refusal)
    }

    /// Whether a traced run on this dungeon would finish, fail in the same way, and fit a replay.
    pub fn is_worth_tracing(&self) -> bool {
        !self.reply.is_over_a_limit()
            && !self.is_erratic()
            && self.case.dungeon.size().rooms() <= MAX_REPLAY_ROOMS
    }

    /// Whether a small edit might mend it, and could be proved to.
    pub fn may_be_a_slip(&self) -> bool {
        let is_a_wrong_method = self.mistakes.iter().any(|mistake| mistake.is_beyond_editing());
        !is_a_wrong_method
            && !self.is_refusal()
            && !matches!(self.circumstance, Circumstance::NotRepeated)
    }

    /// The line where the failure shows, which need not be where its cause is.
    pub fn line(&self) -> Option<usize> {
        self.output.line.or_else(|| self.replay.as_ref()?.first_wrong()?.line)
    }
}
