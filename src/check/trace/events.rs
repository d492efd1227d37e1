//! What a program noted about its subscripts while it solved one dungeon.

use crate::dungeon::Dungeon;

/// A driver notes one read or write more than this, and then no more.
pub const MAX_EVENTS: usize = 200_000;
/// Stands for infinity and for numbers near it. Sums of a few of these still fit.
pub const ENDLESS: i64 = 1 << 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceEvent {
    /// Or else a read.
    pub is_write: bool,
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
    /// Whether the run went on past [`MAX_EVENTS`].
    pub is_cut: bool,
}

impl Trace {
    /// Reads lines of `KIND SITE LINE TABLE VALUE KEY [KEY]`, and passes over any other.
    pub fn read(dungeon: Dungeon, notes: &str, answer: Option<i64>) -> Self {
        let is_cut = notes.lines().count() > MAX_EVENTS;
        Self { dungeon, events: notes.lines().filter_map(event).collect(), answer, is_cut }
    }

    pub fn writes(&self) -> impl Iterator<Item = &TraceEvent> {
        self.events.iter().filter(|event| event.is_write)
    }
}

fn event(line: &str) -> Option<TraceEvent> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [kind @ ("r" | "w"), site, line, table, value, ref keys @ ..] = words[..] else {
        return None;
    };
    if !(1..=2).contains(&keys.len()) {
        return None;
    }
    let fraction = || value.parse::<f64>().ok().filter(|it| !it.is_nan()).map(|it| it as i64);
    Some(TraceEvent {
        is_write: kind == "w",
        site: site.parse().ok()?,
        line: line.parse().ok()?,
        table: table.into(),
        value: value.parse().ok().or_else(fraction)?.clamp(-ENDLESS, ENDLESS),
        keys: keys
            .iter()
            .map(|key| key.parse::<i32>().ok().map(i64::from))
            .collect::<Option<_>>()?,
    })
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
