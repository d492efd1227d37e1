//! What a program noted about its subscripts while it solved one dungeon.

use crate::dungeon::Dungeon;

/// A driver notes one read or write more than this, and then no more.
pub const MAX_EVENTS: usize = 200_000;
/// Stands for infinity and for numbers near it. Sums of a few of these still fit.
pub const ENDLESS: i64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceEvent {
    pub access: Access,
    /// Tells apart the subscripts in the source, of which one line can hold several.
    pub site: usize,
    pub line: usize,
    /// Ends in `()` for a function, whose returns are its writes.
    pub table: String,
    pub value: i64,
    /// One or two.
    pub keys: Vec<i64>,
}

pub struct Trace {
    pub dungeon: Dungeon,
    pub events: Vec<TraceEvent>,
    /// `None` where it gave no number.
    pub answer: Option<i64>,
}

impl Trace {
    /// Reads lines of `KIND SITE LINE TABLE VALUE KEY [KEY]`, and passes over any other.
    pub fn read(dungeon: Dungeon, notes: &str, answer: Option<i64>) -> Self {
        Self { dungeon, events: notes.lines().filter_map(event).collect(), answer }
    }

    pub fn writes(&self) -> impl Iterator<Item = &TraceEvent> {
        self.events.iter().filter(|event| event.access == Access::Write)
    }
}

fn event(line: &str) -> Option<TraceEvent> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [kind, site, line, table, value, keys @ ..] = &words[..] else { return None };
    let access = match *kind {
        "r" => Access::Read,
        "w" => Access::Write,
        _ => return None,
    };
    let key = |key: &&str| key.parse::<i32>().ok().map(i64::from);
    let keys: Vec<_> = keys.iter().map(key).collect::<Option<_>>()?;
    let fraction = || value.parse::<f64>().ok().filter(|it| !it.is_nan()).map(|it| it as i64);
    let value = value.parse().ok().or_else(fraction)?.clamp(-ENDLESS, ENDLESS);
    let table = table.to_string();
    let event = TraceEvent {
        access,
        site: site.parse().ok()?,
        line: line.parse().ok()?,
        table,
        value,
        keys,
    };
    (1..=2).contains(&event.keys.len()).then_some(event)
}

pub fn is_endless(value: i64) -> bool {
    value.abs() > ENDLESS / 2
}

/// A value of their table, as it is written in a sentence.
pub fn spelled(value: i64) -> String {
    match (is_endless(value), value < 0) {
        (false, _) => value.to_string(),
        (true, false) => "inf".into(),
        (true, true) => "-inf".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_numbers_are_read_and_broken_lines_are_not() {
        let notes = "w 1 2 dp inf 0\nr 1 2 dp -Infinity 0 1\nw 1 2 dp 7.000000 3\n\
                     w 1 2 dp nan 0\nw 1 2 dp 5\nw 1 2 dp 5 1 2 3\nw 1";
        let trace = Trace::read(Dungeon::new(1, vec![0]), notes, None);
        let values: Vec<_> = trace.events.iter().map(|event| spelled(event.value)).collect();
        assert_eq!(values, ["inf", "-inf", "7"]);
    }
}
