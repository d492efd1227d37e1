//! What a program noted while it solved one dungeon.
//!
//! A traced program writes a line to `trace.txt` for each event:
//!
//! | Line | Event |
//! |---|---|
//! | `read SITE VALUE KEY...` | A subscript was read, or a call gave a number. |
//! | `write SITE VALUE KEY...` | A subscript was assigned to, or a function returned a number. |
//! | `enter N`, `leave N` | The Nth call of one of its own functions began, or ended. |
//!
//! `SITE` is a name, a line number, and two ranges of bytes in the source: the subscript or call,
//! and the statement round it. So `read dp 8 210-222 199-251 5 1 0` says that `dp[1][0]` gave 5 on
//! line 8. A function's name ends in `()`, and its keys are its whole-number arguments, if known.

use std::ops::Range;

use crate::dungeon::Dungeon;

/// A program notes one event more than this, and then stops noting.
pub const MAX_EVENTS: usize = 200_000;
/// Stands for infinity and for numbers near it. Sums of a few of these still fit an `i64`.
pub const INFINITY: i64 = 1 << 60;
/// The [`TraceEvent::call`] of an event that is in no traced call.
const NO_CALL: usize = 0;

/// A subscript or a call in the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub name: String,
    pub line: usize,
    /// In bytes. For a function's return, this is the word `return`.
    pub span: Range<usize>,
    pub statement: Range<usize>,
}

/// One read or write.
#[derive(Clone, Debug)]
pub struct TraceEvent {
    pub is_write: bool,
    pub site: Site,
    pub value: i64,
    pub keys: Vec<i64>,
    /// The number of the call in which it happened, or [`NO_CALL`].
    pub call: usize,
    /// For a call's result: the number of that call.
    pub result_of: Option<usize>,
}

pub struct Trace {
    pub dungeon: Dungeon,
    pub events: Vec<TraceEvent>,
    /// `None` where the program gave no number.
    pub answer: Option<i64>,
    /// Whether the run went on past [`MAX_EVENTS`].
    pub is_cut: bool,
}

impl Trace {
    /// Parses the text of `trace.txt`. Broken lines are skipped, as a crash can cut one short.
    pub fn parse(dungeon: Dungeon, notes: &str, answer: Option<i64>) -> Self {
        let mut events = Vec::new();
        let mut open_calls = Vec::new();
        let mut ended_call = None;
        for line in notes.lines() {
            let (kind, rest) = line.split_once(' ').unwrap_or_default();
            match (kind, rest.parse::<usize>()) {
                ("enter", Ok(call)) => open_calls.push(call),
                ("leave", Ok(call)) => {
                    // An exception can end the calls inside this one without a `leave`.
                    let depth = open_calls.iter().rposition(|&open| open == call);
                    open_calls.truncate(depth.unwrap_or(open_calls.len()));
                    ended_call = Some(call);
                }
                ("read" | "write", _) => {
                    let call = open_calls.last().copied().unwrap_or(NO_CALL);
                    events.extend(TraceEvent::parse(rest, kind == "write", call, ended_call));
                }
                _ => {}
            }
        }
        Self { dungeon, events, answer, is_cut: notes.lines().count() > MAX_EVENTS }
    }

    pub fn writes(&self) -> impl Iterator<Item = &TraceEvent> {
        self.events.iter().filter(|event| event.is_write)
    }
}

impl TraceEvent {
    /// Parses one read or write of a trace, or gives `None` if its line is broken.
    /// `words` are `SITE VALUE KEY...`, and `ended_call` is the call that ended most recently.
    fn parse(words: &str, is_write: bool, call: usize, ended_call: Option<usize>) -> Option<Self> {
        let mut words = words.split_whitespace();
        let site = Site {
            name: words.next()?.into(),
            line: words.next()?.parse().ok()?,
            span: parse_range(words.next()?)?,
            statement: parse_range(words.next()?)?,
        };
        let value = parse_value(words.next()?)?;
        let mut keys = Vec::new();
        for word in words {
            keys.push(word.parse::<i32>().ok()?.into());
        }
        let result_of = if is_function(&site.name) && !is_write { ended_call } else { None };
        Some(Self { is_write, site, value, keys, call, result_of })
    }

    /// The cell as the program would spell it: `dp[1][0]`, or `need(1, 0)`.
    pub fn subscript(&self) -> String {
        let keys: Vec<_> = self.keys.iter().map(i64::to_string).collect();
        match self.site.name.strip_suffix("()") {
            Some(function) => format!("{function}({})", keys.join(", ")),
            None => format!("{}[{}]", self.site.name, keys.join("][")),
        }
    }
}

fn parse_range(word: &str) -> Option<Range<usize>> {
    let (start, end) = word.split_once('-')?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

/// A whole number as any of the languages prints it: `7`, `7.000000`, `inf` or `-Infinity`.
fn parse_value(word: &str) -> Option<i64> {
    let value = match word.parse::<i64>() {
        Ok(whole) => whole,
        Err(_) => word.parse::<f64>().ok().filter(|float| !float.is_nan())? as i64,
    };
    Some(value.clamp(-INFINITY, INFINITY))
}

/// Whether a name in a trace is that of a function, and not of an array.
pub fn is_function(name: &str) -> bool {
    name.ends_with("()")
}

/// Whether a traced value counts as infinity, which it still does after a room is added to it.
pub fn is_infinite(value: i64) -> bool {
    value.abs() > INFINITY / 2
}

/// A traced value as text: its digits, `inf` or `-inf`.
pub fn value_text(value: i64) -> String {
    match (is_infinite(value), value < 0) {
        (false, _) => value.to_string(),
        (true, false) => "inf".into(),
        (true, true) => "-inf".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(notes: &str) -> Vec<TraceEvent> {
        let notes = notes.replace("SITE", "2 10-15 10-30");
        Trace::parse(Dungeon::new(1, vec![0]), &notes, None).events
    }

    #[test]
    fn each_languages_numbers_are_read_and_broken_lines_are_not() {
        let notes = "write dp SITE inf 0\nread dp SITE -Infinity 0 1\nwrite dp SITE 7.000000 3\n\
                     write dp SITE nan 0\nwrite dp SITE 5 x\nwrite dp 2 10-";
        let values: Vec<_> = events(notes).iter().map(|event| value_text(event.value)).collect();
        assert_eq!(values, ["inf", "-inf", "7"]);
    }

    #[test]
    fn an_event_belongs_to_the_innermost_call_even_after_an_exception() {
        let notes = "enter 1\nenter 2\nread dp SITE 5 0\nleave 1\nread f() SITE 5";
        let calls: Vec<_> = events(notes).iter().map(|it| (it.call, it.result_of)).collect();
        assert_eq!(calls, [(2, None), (0, Some(1))]);
    }
}
