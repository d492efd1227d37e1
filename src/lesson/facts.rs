//! The values in braces, which are computed on the page's dungeon so that no number goes stale.

use crate::approach::{self, APPROACHES, Approach};
use crate::dungeon::{Dungeon, Pos, Size};
use crate::solution::Solved;

const KINDS: &str = "{answer NAME}, {work NAME}, {dp R,C}, {unclamped R,C}, {room R,C} and \
                     {critical}; write \\{ for a brace";

/// The value of `query`, which stood between braces.
pub fn value_of(query: &str, solved: &Solved) -> Result<String, String> {
    let cell = |words: &[&str]| {
        let pos: Pos = words.concat().parse().map_err(|cause| format!("{{{query}}}: {cause}"))?;
        let last = solved.size().princess();
        let is_inside = solved.size().contains(pos);
        is_inside.then_some(pos).ok_or(format!("there is no room {pos}: the last one is {last}"))
    };
    let words: Vec<_> = query.split_whitespace().collect();
    Ok(match words[..] {
        ["answer"] => solved.answer().to_string(),
        ["answer", name] => {
            let outcome = (approach_named(name)?.run)(&solved.dungeon);
            outcome.map_err(|declined| declined.why)?.answer.to_string()
        }
        ["work", name] => work(approach_named(name)?, &solved.dungeon),
        ["work", name, size] => {
            let size: Size = size.parse().map_err(|cause| format!("{{{query}}}: {cause}"))?;
            work(approach_named(name)?, &Dungeon::filled(size, 0))
        }
        ["dp", ref pos @ ..] => solved.table[cell(pos)?].to_string(),
        ["unclamped", ref pos @ ..] => solved.formula(cell(pos)?).unclamped().to_string(),
        ["room", ref pos @ ..] => solved.dungeon.room(cell(pos)?).abs().to_string(),
        ["critical"] => {
            let room = solved.path.critical_room();
            room.ok_or("no room is critical, because the answer is 1")?.to_string()
        }
        _ => {
            return Err(format!(
                "{{{query}}} is not a value. There are {KINDS}. Write \\{{ for a plain brace"
            ));
        }
    })
}

fn approach_named(name: &str) -> Result<&'static Approach, String> {
    approach::named(name).ok_or_else(|| {
        let names: Vec<_> = APPROACHES.iter().map(|approach| approach.name).collect();
        format!("there is no approach {name}. There are {}", names.join(", "))
    })
}

fn work(approach: &Approach, dungeon: &Dungeon) -> String {
    (approach.run)(dungeon).map_or_else(|declined| declined.work, |done| done.cost.work_done())
}
