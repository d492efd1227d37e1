//! A change to a learner's source, and the fix that it is once it has been proved.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use serde_json::{Value, json};

use crate::text::harmless;

#[derive(Clone)]
pub struct Edit {
    /// The kind of slip that it mends, and a sentence on that.
    pub name: &'static str,
    pub hint: &'static str,
    /// Bytes of the source, in order and apart, each with what takes its place.
    pub splices: Vec<(Range<usize>, String)>,
}

impl Edit {
    /// The `part` of `source`, with the splices that start in it.
    pub fn applied_to(&self, source: &str, part: Range<usize>) -> String {
        let mut edited = String::new();
        let mut copied = part.start;
        for (span, text) in self.splices.iter().filter(|(span, _)| part.contains(&span.start)) {
            edited += &source[copied..span.start];
            edited += text;
            copied = span.end;
        }
        edited + &source[copied.min(part.end)..part.end]
    }

    pub fn applied(&self, source: &str) -> String {
        self.applied_to(source, 0..source.len())
    }

    pub fn touches(&self, part: &Range<usize>) -> bool {
        self.splices.iter().any(|(span, _)| part.contains(&span.start))
    }

    pub fn as_fix(&self, source: &str) -> Fix {
        let edited = self.applied(source);
        let lines = (1..).zip(source.lines().zip(edited.lines()));
        let lines = lines.filter(|(_, (was, becomes))| was != becomes);
        let lines = lines.map(|(line, (was, becomes))| EditedLine {
            line,
            was: was.into(),
            becomes: becomes.into(),
        });
        Fix { name: self.name, hint: self.hint, lines: lines.collect() }
    }
}

/// An edit with which a copy of the solution has passed every dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The kind of slip, as `mistake` names it.
    pub name: &'static str,
    /// A sentence on the slip, which leaves the mending to the learner.
    pub hint: &'static str,
    /// One, unless the same slip is on several.
    pub lines: Vec<EditedLine>,
}

/// The texts are whole lines of the learner's, and not yet safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EditedLine {
    /// Counted from 1.
    pub line: usize,
    pub was: String,
    pub becomes: String,
}

impl Fix {
    /// The first line, with any others under `also`.
    pub fn json(&self) -> Value {
        let line = |it: &EditedLine| json!({"line": it.line, "was": it.was, "becomes": it.becomes});
        let mut first = self.lines.first().map_or(Value::Null, line);
        if self.lines.len() > 1 {
            first["also"] = self.lines[1..].iter().map(line).collect();
        }
        first
    }
}

/// On one line, for a row of a table.
impl Display for Fix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let line = |it: &EditedLine| format!("line {}: {}", it.line, harmless(it.becomes.trim()));
        f.write_str(&self.lines.iter().map(line).collect::<Vec<_>>().join("; "))
    }
}
