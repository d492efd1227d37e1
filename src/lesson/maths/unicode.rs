//! A formula as plain Unicode. What TeX shows by position is shown by brackets and spaces, so that
//! the text reads as the formula does: `2^n m`, `a/(b/c)`, `h[r,c]`.

use std::iter::Peekable;
use std::mem::{replace, take};
use std::ops::Range;

use pulldown_latex::event::Content::{self, Function, LargeOp, Number, Ordinary, Text};
use pulldown_latex::event::{EnvironmentFlow, Event, Grouping, ScriptPosition, ScriptType, Visual};

use super::MathsRow;
use crate::text::{lowered, raised};

/// The marks that stand over or under a letter, and what is written for each: `hat(x)`.
const ACCENTS: [(&str, &str); 9] = [
    ("‾", "bar"),
    ("^", "hat"),
    ("~", "tilde"),
    ("→", "vec"),
    ("˙", "dot"),
    ("¨", "ddot"),
    ("_", ""),
    ("⏞", ""),
    ("⏟", ""),
];
/// A combining character, which strikes through the one before it.
const STROKE: char = '\u{338}';
const NO_BRACKETS: [Option<char>; 2] = [None, None];

/// The formula in `events` as plain Unicode on one line.
pub fn line(events: &[Event]) -> String {
    let may_break = false;
    UnicodeWriter::write(events, may_break).into_iter().map(|row| row.lead).collect()
}

/// The formula in `events` as plain Unicode, in rows that end at each line break or array.
pub fn rows(events: &[Event]) -> Vec<MathsRow> {
    let may_break = true;
    UnicodeWriter::write(events, may_break)
}

struct UnicodeWriter<'a> {
    events: Peekable<std::slice::Iter<'a, Event<'a>>>,
    rows: Vec<MathsRow>,
    line: String,
    /// Where in `line` the last fraction or root stands, if it has no brackets.
    bare_fraction: Option<Range<usize>>,
    /// Whether a line break or an array starts a new row.
    may_break: bool,
}

impl<'a> UnicodeWriter<'a> {
    /// The formula in `events` as rows of plain Unicode. Unless it `may_break`, all is in one row.
    fn write(events: &'a [Event<'a>], may_break: bool) -> Vec<MathsRow> {
        let events = events.iter().peekable();
        let mut writer =
            Self { events, rows: Vec::new(), line: String::new(), bare_fraction: None, may_break };
        writer.rest_of_group();
        writer.end_row(Vec::new(), NO_BRACKETS);
        writer.rows
    }

    /// Moves the line so far into a finished row, with `array` after it between `brackets`.
    fn end_row(&mut self, array: Vec<Vec<String>>, brackets: [Option<char>; 2]) {
        let lead = take(&mut self.line).trim().to_owned();
        self.bare_fraction = None;
        // The full stop after an array would have a row to itself.
        if !array.is_empty() || !["", ".", ","].contains(&lead.as_str()) {
            self.rows.push(MathsRow { lead, array, brackets });
        }
    }

    /// Consumes and writes the elements left in the current group, and consumes its end.
    fn rest_of_group(&mut self) {
        while self.events.peek().is_some_and(|event| **event != Event::End) {
            self.element();
        }
        self.events.next();
    }

    /// Runs `write` and returns what it wrote, on one line, instead of adding that to the output.
    fn captured(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let line = take(&mut self.line);
        let bare_fraction = self.bare_fraction.take();
        let could_break = replace(&mut self.may_break, false);
        write(self);
        self.may_break = could_break;
        self.bare_fraction = bare_fraction;
        replace(&mut self.line, line).trim().into()
    }

    /// Adds `text` to the line. If it starts a factor, it is kept from reading as part of what is
    /// before it: `(a/b)c` and not `a/bc`, `2^n m` and not `2^nm`.
    fn push(&mut self, text: &str) {
        let is_factor =
            text.starts_with(|c: char| c.is_alphanumeric() || "([{⌊⌈|√∑∏∫∞!".contains(c));
        if is_factor {
            if let Some(fraction) = self.bare_fraction.take()
                && self.line.trim_end().len() == fraction.end
            {
                self.line.insert(fraction.end, ')');
                self.line.insert(fraction.start, '(');
            }
            let ends_in_exponent = self.line.chars().rev().nth(1) == Some('^');
            if ends_in_exponent && !text.starts_with('|') {
                self.space();
            }
        }
        self.line += text;
    }

    /// Adds a space, unless the line is empty or ends with a space or an opening bracket.
    fn space(&mut self) {
        if !self.line.is_empty() && !self.line.ends_with([' ', '(', '[', '{']) {
            self.line.push(' ');
        }
    }

    /// Whether what comes next is a factor, as in `log n` and not in `max(`.
    fn is_before_factor(&mut self) -> bool {
        matches!(
            self.events.peek(),
            Some(
                Event::Content(
                    Ordinary { .. } | Number(_) | Text(_) | Function(_) | LargeOp { .. }
                ) | Event::Script { .. }
                    | Event::Visual(_)
                    | Event::Begin(Grouping::Normal)
            )
        )
    }

    /// Consumes and writes the next symbol, group, script or fraction. An operator such as `log` or
    /// `∑` is parted by spaces from the factors beside it: `n log n`.
    fn element(&mut self) {
        let Some(event) = self.events.next() else { return };
        let base = match event {
            Event::Script { .. } => self.events.peek().copied(),
            _ => Some(event),
        };
        let is_operator = matches!(base, Some(Event::Content(Function(_) | LargeOp { .. })));
        if is_operator && self.line.ends_with(ends_factor) {
            self.space();
        }
        match event {
            Event::Content(content) => self.content(*content),
            Event::Begin(grouping) => self.group(grouping),
            Event::Script { ty, position } => self.script(*ty, *position),
            Event::Visual(visual) => self.fraction_root_or_negation(*visual),
            Event::Space { width: Some(width), .. } if width.value > 0.0 => self.space(),
            Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) if self.may_break => {
                self.end_row(Vec::new(), NO_BRACKETS)
            }
            Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) => self.line += "; ",
            Event::EnvironmentFlow(_) => self.space(),
            Event::Space { .. } | Event::End | Event::StateChange(_) => {}
        }
        if is_operator && self.is_before_factor() {
            self.space();
        }
    }

    /// Writes one symbol, number or word. Signs have a space on each side, but for a leading minus
    /// and inside an index: `-a + dp[r+1]`.
    fn content(&mut self, content: Content) {
        let is_in_index =
            self.line.rsplit_once('[').is_some_and(|(_, index)| !index.contains([']', ')']));
        let last = self.line.trim_end().chars().last();
        let is_infix = !is_in_index && last.is_some_and(|c| !"([{,=<>≤≥+-·×".contains(c));
        let (text, is_spaced) = match content {
            Text(text) | Number(text) | Function(text) => (text.into(), false),
            Content::BinaryOp { content, .. } => (content.into(), is_infix && content != '/'),
            Content::Relation { content, .. } => (
                String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])).into(),
                !is_in_index,
            ),
            Content::Punctuation(',') if !is_in_index => (", ".into(), false),
            Ordinary { content, .. }
            | LargeOp { content, .. }
            | Content::Delimiter { content, .. }
            | Content::Punctuation(content) => (String::from(content), false),
        };
        if is_spaced || text.starts_with(' ') {
            self.space();
        }
        self.push(&text.trim_start().replace('−', "-").replace('∗', "*").replace('⋅', "·"));
        if is_spaced {
            self.space();
        }
    }

    /// Consumes and writes the group that `grouping` has just opened, with any brackets.
    fn group(&mut self, grouping: &Grouping) {
        let is_before_array = matches!(
            self.events.peek(),
            Some(Event::Begin(Grouping::Matrix { .. } | Grouping::Array(_)))
        );
        match *grouping {
            Grouping::LeftRight(open, close) if is_before_array => {
                self.events.next();
                self.array([open, close]);
                self.rest_of_group();
            }
            Grouping::LeftRight(open, close) => {
                self.push(&String::from_iter(open));
                self.rest_of_group();
                self.line.extend(close);
            }
            Grouping::Cases { .. } => self.array([Some('{'), None]),
            Grouping::Matrix { .. } | Grouping::Array(_) => self.array(NO_BRACKETS),
            _ => self.rest_of_group(),
        }
    }

    /// Consumes the cells of a matrix or of cases, and writes them between `brackets`.
    fn array(&mut self, brackets: [Option<char>; 2]) {
        let is_in_cell = |event: &&Event| !matches!(event, Event::End | Event::EnvironmentFlow(_));
        let mut array = Vec::new();
        let mut row = Vec::new();
        loop {
            row.push(self.captured(|writer| {
                while writer.events.peek().is_some_and(is_in_cell) {
                    writer.element();
                }
            }));
            match self.events.next() {
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => {}
                Some(Event::EnvironmentFlow(_)) => array.push(take(&mut row)),
                _ => break,
            }
        }
        array.push(row);
        array.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        if self.may_break {
            return self.end_row(array, brackets);
        }
        let rows: Vec<_> = array.iter().map(|row| row.join(", ").replace(",,", ",")).collect();
        let [open, close] = [brackets[0].unwrap_or('{'), brackets[1].unwrap_or('}')];
        self.push(&format!("{open}{}{close}", rows.join("; ")));
    }

    /// Consumes a base and its subscript, exponent or accent, and writes them to the line.
    fn script(&mut self, kind: ScriptType, position: ScriptPosition) {
        let is_large_operator = matches!(self.events.peek(), Some(Event::Content(LargeOp { .. })));
        let is_function = matches!(self.events.peek(), Some(Event::Content(Function(_))));
        let base = self.captured(Self::element);
        let first_script = self.take_script_text();
        let accent = ACCENTS.iter().find(|(mark, _)| *mark == first_script);
        let scripts = match (kind, accent) {
            (ScriptType::SubSuperscript, _) if is_large_operator => {
                format!("[{first_script}..{}]", self.take_script_text())
            }
            (ScriptType::SubSuperscript, _) => {
                lowered(&first_script) + &raised(&self.take_script_text())
            }
            (_, Some((_, name))) if position == ScriptPosition::AboveBelow => {
                return self.push(&format!("{name}({base})"));
            }
            (ScriptType::Subscript, _) => lowered(&first_script),
            (ScriptType::Superscript, _) => raised(&first_script),
        };
        let is_compound = !is_function && base.contains(|c| " /^√⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c));
        self.push(&if is_compound { bracketed(base) } else { base });
        self.line += &scripts;
    }

    /// Consumes the next element, which is a subscript or an exponent, and returns its text with no
    /// spaces round its signs: `r+1`.
    fn take_script_text(&mut self) -> String {
        let mut bracket_and_text = self.captured(|writer| {
            // Inside square brackets, `content` puts no spaces round signs.
            writer.line.push('[');
            writer.element();
        });
        bracket_and_text.split_off("[".len())
    }

    /// Consumes the operands of `visual`, and writes it on the line: `a/b`, `√n`, `n choose k`, or
    /// a symbol with a stroke through it.
    fn fraction_root_or_negation(&mut self, visual: Visual) {
        let first = self.captured(Self::element);
        let mut second = || bracketed_unless_single(self.captured(Self::element));
        let text = match visual {
            Visual::Negation => {
                let struck: String = first.chars().flat_map(|c| [c, STROKE]).collect();
                return self.push(&format!(" {struck} "));
            }
            Visual::SquareRoot => format!("√{}", bracketed_unless_single(first)),
            Visual::Root => format!("{}^(1/{})", bracketed_unless_single(first), second()),
            Visual::Fraction(Some(bar)) if bar.value == 0.0 => {
                format!("{} choose {}", bracketed_unless_single(first), second())
            }
            Visual::Fraction(_) => format!("{}/{}", bracketed_unless_single(first), second()),
        };
        let follows_factor = self.line.trim_end().ends_with(|c| ends_factor(c) || "/÷".contains(c));
        if follows_factor && visual != Visual::SquareRoot {
            self.push(&bracketed(text));
        } else {
            self.push(&text);
            self.bare_fraction = Some(self.line.len() - text.len()..self.line.len());
        }
    }
}

/// Whether `c` can be the last character of something that is multiplied, as in `2`, `n` or `f(x)`.
fn ends_factor(c: char) -> bool {
    c.is_alphanumeric() || ")]".contains(c)
}

/// `text` as one side of a fraction or a root: `12` and `n` as they are, but `(n + 1)`.
fn bracketed_unless_single(text: String) -> String {
    let is_single = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_single { text } else { bracketed(text) }
}

/// `text` in brackets, unless one pair holds all of it already, as in `(a + b)` but not `(a) + (b)`.
fn bracketed(text: String) -> String {
    let mut depth = 0;
    for (offset, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        let is_last = offset + c.len_utf8() == text.len();
        if depth <= 0 && !(is_last && c == ')') {
            return format!("({text})");
        }
    }
    text
}
