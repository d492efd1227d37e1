//! Cuts a bracket into the text of its rows, in the syntax of any programming language.

use std::borrow::Cow;

use super::fault::{Fault, offset_in};
use crate::dungeon::MAX_SIDE;

pub const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// No margin or constructor is longer than this.
pub const LOOK_BYTES: usize = 256;
const MAX_ROW_BYTES: usize = 256 * MAX_SIDE;

/// Whether `name` makes a list of its arguments, as `vec!`, `new int[]` and `List.of` do.
pub fn builds_a_list(name: &str) -> bool {
    regex!(r"(?i)^[@&]?$|array|list|vec|seq|tuple|\b(?:new|int|int32|int64|c)\b").is_match(name)
}

pub struct Outline<'a> {
    pub text: &'a str,
    /// The offset of the bracket, how far it has been read, and what stands before it on its line.
    pub start: usize,
    pub end: usize,
    pub before: &'a str,
    /// Each row's offset and text. Gaps have become spaces, so offsets into it still hold.
    pub rows: Vec<(usize, Cow<'a, str>)>,
    pub fault: Option<Fault>,
}

impl<'a> Outline<'a> {
    pub fn at(text: &'a str, start: usize) -> Self {
        let near = (start.saturating_sub(LOOK_BYTES)..).find_map(|from| text.get(from..start));
        let before =
            near.unwrap_or_default().rsplit(['\n', '\r']).next().unwrap_or_default().trim();
        let mut outline =
            Self { text, start, end: start + 1, before, rows: Vec::new(), fault: None };
        outline.fault = outline.matrix().unwrap_or_else(|| outline.grid()).err();
        outline
    }

    fn rest(&self) -> &'a str {
        &self.text[self.end..]
    }

    fn ahead(&self) -> &'a str {
        (LOOK_BYTES..self.rest().len())
            .find_map(|len| self.rest().get(..len))
            .unwrap_or(self.rest())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.end += if is_there { prefix.len() } else { 0 };
        is_there
    }

    /// Skips what means nothing: space, margins, comments, escapes and the marks (K) and (P).
    fn skip_gap(&mut self) {
        const MARKS: [&str; 8] = ["\\n", "\\r", "\\t", "\\", "(K)", "(P)", "(k)", "(p)"];
        // In a comment or a quotation, each later line starts with a mark.
        let unmarked = self.before.trim_start_matches(['/', '*', '#', '>', '!']);
        let margin = match &self.before[..self.before.len() - unmarked.len()] {
            ">>>" => "...",
            "/*" | "/**" => "*",
            margin => margin,
        };
        let limit = self.end + MAX_ROW_BYTES;
        while self.end < limit {
            let space = &self.rest()[..self.rest().len() - self.rest().trim_ascii_start().len()];
            self.end += space.len();
            if !margin.is_empty() && space.contains(['\n', '\r']) && self.eat(margin) {
                while margin == ">" && self.eat(" >") {}
            } else if self.eat("...:") || self.eat("....:") {
                // The margin of IPython's and Sage's consoles.
            } else if self.rest().starts_with('#')
                && regex!(r"^#(?:N/A|[A-Z/0]+[!?])").is_match(self.ahead())
            {
                // A spreadsheet's error is a broken cell, and no comment.
                return;
            } else if self.eat("#") || self.eat("//") || self.eat("-- ") {
                let rest = self.rest().as_bytes();
                self.end += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            } else if self.eat("/*") {
                self.end += self.rest().find("*/").map_or(self.rest().len(), |len| len + 2);
            } else if !self.rest().starts_with(['\\', '(']) || !MARKS.iter().any(|it| self.eat(it))
            {
                return;
            }
        }
    }

    /// Skips a gap, then takes the bracket that matches the one at `opened`, if it is next.
    fn closes(&mut self, opened: usize) -> Result<bool, Fault> {
        self.skip_gap();
        let opener = char::from(self.text.as_bytes()[opened]);
        let unclosed = |why: &str| Fault::at(opened, format!("this {opener} is never closed{why}"));
        let next = self.rest().chars().next().ok_or_else(|| unclosed(""))?;
        let Some(kind) = CLOSERS.iter().position(|&it| it == next) else { return Ok(false) };
        self.end += 1;
        if OPENERS[kind] == opener {
            Ok(true)
        } else {
            Err(unclosed(&format!(": a {next} comes first")))
        }
    }

    /// MATLAB and Julia keep every row in one bracket: `[-2 3; 1 -5]`.
    fn matrix(&mut self) -> Option<Result<(), Fault>> {
        let rest = self.text[self.start..].strip_prefix('[')?;
        let is_spacing = |c: char| c == ',' || c.is_ascii_whitespace();
        let mut first_row = rest.bytes().take(MAX_ROW_BYTES).map(char::from);
        let len = first_row.position(|c| !is_spacing(c) && !matches!(c, '0'..='9' | '-' | '+'))?;
        if !rest[len..].starts_with(';')
            || !rest[..len].trim_matches(is_spacing).contains(is_spacing)
        {
            return None;
        }
        let inside = rest.split(']').next()?;
        let rows = inside.split([';', '\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
        self.rows =
            rows.take(MAX_SIDE + 1).map(|row| (offset_in(self.text, row), row.into())).collect();
        self.end += inside.len();
        Some(self.closes(self.start).map(drop))
    }

    fn grid(&mut self) -> Result<(), Fault> {
        while !self.closes(self.start)? {
            self.row()?;
            let _ = self.eat(".to_vec()") || self.eat(".into()");
            self.skip_gap();
            let is_separated = self.eat(",") || self.eat(";");
            if !is_separated && self.text[self.start..].starts_with('(') && self.eat("[") {
                return Err(Fault::at(self.end, "expected a row, but this is an index"));
            }
        }
        // Rows would be lost if the grid went on outside its brackets.
        let before = self.text[..self.start].trim_end().strip_suffix("],").unwrap_or_default();
        let follows = |pattern: &regex_lite::Regex| pattern.is_match(self.ahead());
        let row = regex!(r"^[\s,]*[\[{]\s*[-+]?\d[^\[{(]*(?:[\]}]|$)");
        if before.ends_with(char::is_numeric) || follows(row) {
            Err(Fault::at(self.start, "a row stands outside the dungeon's brackets"))
        } else if follows(regex!(r"^ *[*+] *[\w\[]")) {
            Err(Fault::at(self.end, "this is an expression; write every row out"))
        } else {
            Ok(())
        }
    }

    /// The bracket that opens a row here, with its constructor if it has one.
    fn opening(&self) -> Option<&'a str> {
        let ahead = self.ahead();
        if ahead.starts_with(OPENERS) && !ahead.starts_with("[]int") {
            return Some(&ahead[..1]);
        }
        // C# puts `()` or a length between a type and its values.
        const SIZED: &str = r"new [\w.<>]*[(\[]\d*[)\]]\s*\{|new\(\)\s*\{";
        const TYPED: &str = r"(?:new |\[\])?[\w.:<>!@&]*(?: ?\[\])*(?: \{|[\[{(])";
        let opening = regex!(format!("^(?:{SIZED}|{TYPED})")).find(ahead)?.as_str();
        let takes_no_values = regex!(r"\w\[$|vector<.*\($|^IntArray\(").is_match(opening);
        (builds_a_list(&opening[..opening.len() - 1]) && !takes_no_values).then_some(opening)
    }

    fn row(&mut self) -> Result<(), Fault> {
        let opening = self.opening().ok_or(Fault::at(self.end, "expected a row in brackets"))?;
        if self.rows.len() > MAX_SIDE {
            return Err(Fault::past_limit(self.end, "rows", MAX_SIDE));
        }
        self.end += opening.len();
        let opened = self.end - 1;
        let start = self.end;
        let rest = self.rest();
        // The fast path takes bare numbers whole. With no early exit, its test is vectorized.
        let is_bare = |byte| matches!(byte, b'0'..=b'9' | b',' | b'-' | b' ');
        let near = &rest.as_bytes()[..rest.len().min(MAX_ROW_BYTES)];
        let len = memchr::memchr3(b']', b'}', self.text.as_bytes()[opened], near).unwrap_or(0);
        let is_plain = near[..len].iter().fold(true, |all, &byte| all & is_bare(byte));
        let mut row = Cow::from(if is_plain { &rest[..len] } else { "" });
        self.end += row.len();
        let closed = loop {
            match (self.closes(opened), self.rest().chars().next()) {
                (Ok(false), Some(next)) if OPENERS.contains(&next) => {
                    let cause = "this bracket is never closed, or its row holds more than numbers";
                    return Err(Fault::at(opened, cause));
                }
                (Ok(false), Some(';')) if opening.ends_with("![") => {
                    return Err(Fault::at(start, "this is an expression; write every room out"));
                }
                (Ok(false), Some(next)) if self.end - start <= MAX_ROW_BYTES => {
                    let gap = std::iter::repeat_n(' ', self.end - start - row.len());
                    let ends_run =
                        |c: char| !matches!(c, '0'..='9' | 'a'..='z' | ',' | ' ' | '.' | '"');
                    let run = &self.ahead()[next.len_utf8()..];
                    let len = next.len_utf8() + run.find(ends_run).unwrap_or(run.len());
                    row.to_mut().extend(gap);
                    row.to_mut().push_str(&self.rest()[..len]);
                    self.end += len;
                }
                (Ok(false), _) => break Err(Fault::at(opened, "this row is too long")),
                (closed, _) => break closed.map(drop),
            }
        };
        self.rows.push((start, row));
        closed
    }
}
