//! Reads rows in brackets: a bracket that holds brackets that hold numbers.
//!
//! Around a grid, any text may stand. Inside one, everything must be understood.

use std::cell::LazyCell;

use super::error::{NO_ROOMS, ReadError, line_number};
use super::{Found, matrix, number, titles};
use crate::dungeon::{Dungeon, MAX_SIDE};
use crate::text::{excerpt, grouped};

const MAX_DEPTH: usize = 16;
/// Each bracket outside a grid costs a look ahead; these two bound the time that takes.
const MAX_LOOKS: usize = 20_000;
const LOOK_AHEAD: usize = 4096;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

pub fn read(text: &str, found: &mut Found) -> Result<(), ReadError> {
    let is_solution = LazyCell::new(|| text.contains("\"min_health\""));
    let (mut at, mut depth) = (0, 0_usize);
    for _ in 0..MAX_LOOKS {
        let Some(skipped) = memchr::memchr3(b'[', b'{', b'(', &text.as_bytes()[at..]) else {
            return Ok(());
        };
        let start = at + skipped;
        depth = depth.saturating_sub(text[at..start].matches(CLOSERS).count());
        // What `solve --json` prints beside the rooms is not more dungeons.
        let label = text[..start].trim_end();
        if (label.ends_with("\"table\":") || label.ends_with("\"path\":")) && *is_solution {
            at = text[start..].find('"').map_or(text.len(), |next_key| start + next_key);
            continue;
        }
        let mut scanner = Scanner { text, at: start, margin: margin_at(text, start) };
        let is_grid = scanner.sees_grid();
        if depth + 1 + usize::from(is_grid) > MAX_DEPTH {
            let cause = format!("brackets are nested deeper than the limit of {MAX_DEPTH}");
            return Err(ReadError::at(text, start, cause).past_limit());
        }
        let read = if is_grid {
            scanner.grid().map(|dungeon| (dungeon, scanner.at))
        } else if matrix::opens(&text[start..]) {
            matrix::read(text, start)
        } else {
            (at, depth) = (start + 1, depth + 1);
            continue;
        };
        let dungeon;
        (dungeon, at) = match read {
            Err(_) if found.wanted.is_some() && found.kept.is_some() => return Ok(()),
            read => read?,
        };
        if found.count == 0 && titles::holds_rows(&text[..start]) {
            let cause = "this grid has rows on lines above it; keep only the one that is meant";
            return Err(ReadError::at(text, start, cause));
        }
        if found.next_is_wanted() && has_other_lines(&text[..start], &text[at..]) {
            let (size, line) = (dungeon.size(), line_number(text, start));
            found.note(|| {
                format!("read the {size} grid at line {line}, and skipped the text around it")
            });
        }
        found.add(dungeon);
    }
    let limit = grouped(MAX_LOOKS);
    let cause = format!("there are more dungeons and other brackets than the limit of {limit}");
    Err(ReadError::at(text, at, cause).past_limit())
}

fn has_other_lines(before: &str, after: &str) -> bool {
    let above = before.rsplit_once('\n').map(|(above, _)| above);
    let below = after.split_once('\n').map(|(_, below)| below);
    above.into_iter().chain(below).any(|lines| lines.contains(char::is_alphanumeric))
}

/// When a grid stands in a comment or a quotation, the mark that starts each of its later lines.
fn margin_at(text: &str, offset: usize) -> &str {
    let from = offset.saturating_sub(LOOK_AHEAD);
    let start = match memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[from..offset]) {
        Some(line_break) => from + line_break + 1,
        None if from == 0 => 0,
        None => return "",
    };
    let line = text[start..offset].trim_start();
    match &line[..line.len() - line.trim_start_matches(['/', '*', '#', '>', '!']).len()] {
        ">>>" => "...",
        "/*" | "/**" => "*",
        margin => margin,
    }
}

/// Whether `name` makes a list of its arguments, as `vec!`, `new int[]` and `List.of` do.
fn builds_a_row(name: &str, opener: char) -> bool {
    let is_index = opener == '[' && name.ends_with(char::is_alphanumeric);
    let takes_a_size = opener == '(' && (name.contains("vector<") || name == "IntArray");
    let lower = name.to_lowercase();
    let names_a_list = lower.split(|c: char| !c.is_alphanumeric()).any(|word| {
        ["array", "list", "vec", "seq", "tuple"].iter().any(|part| word.contains(part))
            || ["new", "int", "int32", "int64", "c"].contains(&word)
    });
    matches!(name, "" | "@" | "&") || (names_a_list && !is_index && !takes_a_size)
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    margin: &'a str,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    fn eat_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.text, self.at, cause)
    }

    /// Skips what means nothing: space, comments, margins, escapes and the marks (K) and (P).
    fn skip_gap(&mut self) {
        loop {
            if self.eat_while(|c| c.is_ascii_whitespace()).contains(['\n', '\r'])
                && !self.margin.is_empty()
                && self.eat(self.margin)
            {
                continue;
            }
            if !self.rest().starts_with(['#', '/', '-', '\\', '(']) {
                return;
            }
            if self.eat("#") || self.eat("//") || self.eat("-- ") {
                self.eat_while(|c| c != '\n' && c != '\r');
            } else if self.eat("/*") {
                self.at += self.rest().find("*/").map_or(self.rest().len(), |end| end + 2);
            } else if !["\\n", "\\r", "\\t", "\\", "(K)", "(P)"].iter().any(|mark| self.eat(mark)) {
                return;
            }
        }
    }

    /// Moves to the bracket that opens a row, past its constructor if it has one.
    fn find_row_opener(&mut self) -> bool {
        let mut ahead = *self;
        ahead.eat("new ");
        loop {
            ahead.eat_while(|c| c.is_ascii_alphanumeric() || "_.:<>!@&".contains(c));
            let is_type = ahead.at > self.at || ahead.rest().starts_with("[]int");
            if !(is_type && (ahead.eat("[]") || ahead.eat(" []"))) {
                break;
            }
        }
        let name = &self.text[self.at..ahead.at];
        // C# puts `()` or a length between a type and its values.
        let mut sized = ahead;
        if name.starts_with("new ") && (sized.eat("(") || sized.eat("[")) {
            sized.eat_while(|c| c.is_ascii_digit());
            if (sized.eat(")") || sized.eat("]")) && sized.rest().trim_start().starts_with('{') {
                ahead = sized;
            }
        }
        if ahead.rest().starts_with(" {") {
            ahead.at += 1;
        }
        let opens = ahead.peek().is_some_and(|c| OPENERS.contains(&c) && builds_a_row(name, c));
        if opens {
            *self = ahead;
        }
        opens
    }

    /// If a row of mostly numbers comes next, the scanner as it stands after that row.
    fn past_row(mut self) -> Option<Self> {
        let mut end = self.text.len().min(self.at + LOOK_AHEAD);
        while !self.text.is_char_boundary(end) {
            end -= 1;
        }
        self.text = &self.text[..end];
        self.skip_gap();
        self.find_row_opener().then_some(())?;
        let is_square = self.peek() == Some('[');
        self.at += 1;
        let (mut words, mut numbers) = (0, 0);
        loop {
            self.skip_gap();
            match self.peek() {
                None => break,
                Some(c) if OPENERS.contains(&c) || self.find_row_opener() => return None,
                Some(c) if CLOSERS.contains(&c) => {
                    self.at += 1;
                    break;
                }
                Some(',' | ';') => self.at += 1,
                Some(_) => {
                    words += 1;
                    numbers += usize::from(number::resembles(self.word()));
                }
            }
        }
        self.skip_gap();
        (2 * numbers >= words && (words > 0 || is_square)).then_some(self)
    }

    /// Whether the bracket here opens a grid, and not a call, an aside or a list of grids.
    fn sees_grid(&self) -> bool {
        let Some(after) = Self { at: self.at + 1, ..*self }.past_row() else { return false };
        match after.peek() {
            // `[[0] * n for ...]` is a program's own table.
            Some('*') => false,
            Some(c) if self.peek() == Some('(') => ",;()".contains(c),
            _ => true,
        }
    }

    /// Takes at least one character, and stops before anything that can follow a number.
    fn word(&mut self) -> &'a str {
        let start = self.at;
        while let Some(c) = self.peek() {
            let ends = c.is_ascii_whitespace() || ",;[]{}()\\".contains(c);
            let comments = self.rest().starts_with("//") || self.rest().starts_with("/*");
            if self.at > start && (ends || comments || c == '#') {
                break;
            }
            self.at += c.len_utf8();
        }
        &self.text[start..self.at]
    }

    /// Skips a gap, then takes the bracket that matches the one at `opened`, if it is next.
    fn closes(&mut self, opened: usize) -> Result<bool, ReadError> {
        self.skip_gap();
        let opener = char::from(self.text.as_bytes()[opened]);
        let Some(next) = self.peek() else {
            return Err(ReadError::at(self.text, opened, format!("this {opener} is never closed")));
        };
        match CLOSERS.iter().position(|&closer| closer == next) {
            None => Ok(false),
            Some(kind) if OPENERS[kind] == opener => {
                self.at += 1;
                Ok(true)
            }
            Some(_) => {
                let cause = format!("this {opener} is never closed: a {next} comes first");
                Err(ReadError::at(self.text, opened, cause))
            }
        }
    }

    fn grid(&mut self) -> Result<Dungeon, ReadError> {
        let opened = self.at;
        self.at += 1;
        let (mut cells, mut rows, mut cols) = (Vec::new(), 0, 0);
        while !self.closes(opened)? {
            if !self.find_row_opener() {
                let word = excerpt({ *self }.word(), 40);
                return Err(self.error(format!("expected a row in brackets, but found \"{word}\"")));
            }
            let start = self.at;
            rows += 1;
            let len = self.row(rows, &mut cells)?;
            if rows == 1 {
                cols = len;
            } else if len != cols {
                return Err(ReadError::ragged(self.text, start, rows, len, cols));
            } else if rows > MAX_SIDE {
                return Err(ReadError::too_many(self.text, start, "rows"));
            }
            let _ = self.eat(".to_vec()") || self.eat(".into()");
            self.skip_gap();
            let _ = self.eat(",") || self.eat(";");
        }
        if cells.is_empty() {
            return Err(ReadError::at(self.text, opened, NO_ROOMS));
        }
        self.check_surroundings(opened)?;
        Ok(Dungeon::new(cols, cells))
    }

    /// Refuses a grid that seems to go on outside its brackets, since rows would be lost.
    fn check_surroundings(mut self, opened: usize) -> Result<(), ReadError> {
        const STRAY: &str = "this row stands outside the dungeon's brackets";
        let before = self.text[..opened].trim_end().strip_suffix("],");
        if let Some(row) = before.filter(|row| row.ends_with(|c: char| c.is_ascii_digit())) {
            return Err(ReadError::at(self.text, row.len(), STRAY));
        }
        self.eat_while(|c| c == ' ');
        let operand = self.rest().strip_prefix(['*', '+']).map(|rest| rest.trim_start_matches(' '));
        if operand.is_some_and(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || c == '[')) {
            return Err(self.error("this is an expression; write every row out"));
        }
        self.eat_while(|c| c == ',' || c.is_ascii_whitespace());
        if self.rest().starts_with(['[', '{']) && self.past_row().is_some() {
            return Err(self.error(STRAY));
        }
        Ok(())
    }

    /// Appends the row that opens here to `cells`, and gives its length.
    fn row(&mut self, row: usize, cells: &mut Vec<i32>) -> Result<usize, ReadError> {
        let (opened, first) = (self.at, cells.len());
        self.at += 1;
        // The first gap in a row shows whether it uses commas; NumPy prints none.
        let mut uses_commas = None;
        while !self.closes(opened)? {
            if let Some(uses_commas) = uses_commas {
                let separator = if uses_commas { b',' } else { b' ' };
                self.at =
                    number::read_run(self.text.as_bytes(), self.at, separator, cells, MAX_SIDE);
                if self.closes(opened)? {
                    break;
                }
            }
            let start = self.at;
            if self.rest().starts_with([',', ';']) {
                return Err(ReadError::empty_cell(self.text, start, row, cells.len() - first + 1));
            } else if self.rest().starts_with(OPENERS) {
                let cause = "this bracket is never closed, or its row holds more than numbers";
                return Err(ReadError::at(self.text, opened, cause));
            }
            let value = number::parse(self.word());
            cells.push(value.map_err(|cause| ReadError::at(self.text, start, cause))?);
            if cells.len() - first > MAX_SIDE || self.closes(opened)? {
                break;
            }
            let has_comma = self.eat(",") || self.eat(";");
            if *uses_commas.get_or_insert(has_comma) != has_comma {
                return Err(
                    self.error("this row has commas between some of its numbers but not all")
                );
            }
        }
        match cells.len() - first {
            len @ ..=MAX_SIDE => Ok(len),
            _ => Err(ReadError::too_many(self.text, opened, "columns")),
        }
    }
}
