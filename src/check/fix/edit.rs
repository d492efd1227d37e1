//! A change to a learner's source, and the fix that it is once it has been proved.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use serde_json::{Value, json};

use crate::check::run::source::{Splice, spliced};
use crate::text::harmless;

#[derive(Clone)]
pub struct Edit {
    /// The kind of slip that it mends, and a sentence on that.
    pub name: &'static str,
    pub hint: &'static str,
    /// In order, and apart.
    pub splices: Vec<Splice>,
}

impl Edit {
    pub fn applied(&self, source: &str) -> String {
        spliced(source, 0..source.len(), &self.splices)
    }

    pub fn touches(&self, part: &Range<usize>) -> bool {
        self.splices.iter().any(|(span, _)| part.contains(&span.start))
    }

    /// Where it starts, counted from 1.
    pub fn line(&self, source: &str) -> usize {
        1 + source[..self.splices[0].0.start].matches('\n').count()
    }

    /// Whether it changes a sign, a digit or a short word, and adds no code.
    pub fn is_slight(&self) -> bool {
        const MAX_BYTES: usize = 3;
        self.splices.iter().all(|(span, text)| span.len().max(text.len()) <= MAX_BYTES)
    }

    pub fn as_fix(&self, source: &str) -> Fix {
        let edited = self.applied(source);
        let mut lines = Vec::new();
        for (line, (was, becomes)) in (1..).zip(source.lines().zip(edited.lines())) {
            if was != becomes {
                lines.push(EditedLine { line, was: was.into(), becomes: becomes.into() });
            }
        }
        Fix { name: self.name, hint: self.hint, lines }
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
