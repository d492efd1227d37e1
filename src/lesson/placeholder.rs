//! The values in braces, which are computed on the page's dungeon so that no number goes stale.

use crate::approach::{self, APPROACHES, Approach, DFS};
use crate::dungeon::{Dungeon, Pos, Size};
use crate::solution::Solved;

/// Braces are ours only if they start with one of these.
pub const WORDS: [&str; 6] = ["answer", "work", "dp", "unclamped", "room", "critical"];

#[derive(Clone, Copy)]
pub enum Placeholder {
    Answer(Option<&'static Approach>),
    Work(&'static Approach, Option<Size>),
    /// `{dp R,C}`: the least health needed on entering the room.
    Need(Pos),
    Unclamped(Pos),
    /// `{room R,C}`: the room's value without its sign, as in "a demon takes 5".
    Room(Pos),
    Critical,
}

impl Placeholder {
    /// Reads `query`, the text between the braces.
    pub fn read(query: &str) -> Result<Self, String> {
        let wrong = |cause: &dyn std::fmt::Display| format!("{{{query}}}: {cause}");
        let cell = |words: &[&str]| words.concat().parse::<Pos>().map_err(|cause| wrong(&cause));
        let words: Vec<_> = query.split_whitespace().collect();
        Ok(match words[..] {
            ["answer"] => Self::Answer(None),
            ["answer", name] => Self::Answer(Some(approach_named(name)?)),
            ["work", name] => Self::Work(approach_named(name)?, None),
            ["work", name, size] => {
                let size: Size = size.parse().map_err(|cause| wrong(&cause))?;
                Self::Work(approach_named(name)?, Some(size))
            }
            ["dp", ref pos @ ..] => Self::Need(cell(pos)?),
            ["unclamped", ref pos @ ..] => Self::Unclamped(cell(pos)?),
            ["room", ref pos @ ..] => Self::Room(cell(pos)?),
            ["critical"] => Self::Critical,
            _ => {
                return Err(format!(
                    "{{{query}}} is not a value. There are {{answer NAME}}, {{work NAME}}, \
                     {{dp R,C}}, {{unclamped R,C}}, {{room R,C}} and {{critical}}; write \\{{ for a brace"
                ));
            }
        })
    }

    /// The work of computing it, counted in rooms for the lecture's budget, on a page whose dungeon
    /// has this size.
    pub fn rooms(self, size: Size) -> usize {
        const CALLS_TO_A_ROOM: usize = 10;
        let (approach, size) = match self {
            Self::Answer(Some(approach)) => (approach, size),
            Self::Work(approach, other) => (approach, other.unwrap_or(size)),
            _ => return 0,
        };
        let calls = if *approach == DFS { approach::dfs_calls(size) } else { 0 };
        size.rooms() + calls / CALLS_TO_A_ROOM
    }

    /// The text that replaces the placeholder on this dungeon, or why there is none.
    pub fn value(self, solved: &Solved) -> Result<String, String> {
        Ok(match self {
            Self::Need(pos) | Self::Unclamped(pos) | Self::Room(pos)
                if !solved.size().contains(pos) =>
            {
                let last = solved.size().princess();
                return Err(format!("there is no room {pos}: the last one is {last}"));
            }
            Self::Answer(None) => solved.answer().to_string(),
            Self::Answer(Some(approach)) => {
                (approach.run)(&solved.dungeon).map_err(|declined| declined.why)?.answer.to_string()
            }
            Self::Work(approach, None) => work(approach, &solved.dungeon),
            Self::Work(approach, Some(size)) => work(approach, &Dungeon::filled(size, 0)),
            Self::Need(pos) => solved.table[pos].to_string(),
            Self::Unclamped(pos) => solved.formula(pos).unclamped().to_string(),
            Self::Room(pos) => solved.dungeon.room(pos).abs().to_string(),
            Self::Critical => {
                let room = solved.path.critical_room();
                room.ok_or("no room is critical, because the answer is 1")?.to_string()
            }
        })
    }
}

fn approach_named(name: &str) -> Result<&'static Approach, String> {
    approach::named(name).ok_or_else(|| {
        let names: Vec<_> = APPROACHES.iter().map(|approach| approach.name).collect();
        format!("there is no approach {name}. There are {}", names.join(", "))
    })
}

/// The work that `approach` does on `dungeon`, or would do if it ran, such as `19 calls`.
fn work(approach: &Approach, dungeon: &Dungeon) -> String {
    (approach.run)(dungeon).map_or_else(|declined| declined.work, |done| done.cost.work_done())
}
