//! A fix: the edits with which a copy of the solution was seen to be right.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value, json};

use crate::dungeon::Size;
use crate::text::harmless;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// In the order of their first lines.
    pub slips: Vec<Slip>,
    pub lines: Vec<EditedLine>,
    /// The size at which the edited copy runs out of time or memory, as the original does.
    pub still_slow_at: Option<Size>,
}

/// A small bug that one edit mends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Its kind, as `mistake` names it.
    pub name: &'static str,
    /// A sentence on it, which leaves the mending to the learner.
    pub hint: &'static str,
    /// One, unless the same slip is on several.
    pub lines: Vec<usize>,
}

/// The texts are whole lines of the learner's, and not yet safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EditedLine {
    /// Counted from 1.
    pub line: usize,
    pub was: String,
    pub becomes: String,
}

impl EditedLine {
    /// The line before and after, without the indentation that both have.
    pub fn unindented(&self) -> [&str; 2] {
        let indent_of = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
        let shared = indent_of(&self.was).min(indent_of(&self.becomes));
        [self.was[shared..].trim_end(), self.becomes[shared..].trim_end()]
    }
}

/// The lines that differ. An edit leaves each line where it is, so they are compared by number.
pub fn edited_lines(source: &str, edited: &str) -> Vec<EditedLine> {
    let mut lines = Vec::new();
    for (line, (was, becomes)) in (1..).zip(source.lines().zip(edited.lines())) {
        if was != becomes {
            lines.push(EditedLine { line, was: was.into(), becomes: becomes.into() });
        }
    }
    lines
}

impl Fix {
    /// The kinds of slip that it mends, each once: `border won and clamp to 0`.
    pub fn name(&self) -> String {
        let mut names = Vec::new();
        for slip in &self.slips {
            if !names.contains(&slip.name) {
                names.push(slip.name);
            }
        }
        names.join(" and ")
    }

    /// The fix as JSON: its first edited line, with any others under `also`.
    pub fn json(&self) -> Value {
        let line = |it: &EditedLine| json!({"line": it.line, "was": it.was, "becomes": it.becomes});
        let mut first = self.lines.first().map_or(Value::Null, line);
        if self.lines.len() > 1 {
            first["also"] = self.lines[1..].iter().map(line).collect();
        }
        if self.still_slow_at.is_some() {
            first["still_slow"] = true.into();
        }
        first
    }
}

/// On one line, for a row of a table.
impl Display for Fix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let line = |it: &EditedLine| format!("line {}: {}", it.line, harmless(it.becomes.trim()));
        f.write_str(&self.lines.iter().map(line).collect::<Vec<_>>().join("; "))?;
        if self.still_slow_at.is_some() {
            f.write_str(" (still slow)")?;
        }
        Ok(())
    }
}
