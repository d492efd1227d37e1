//! A place in the text of a bracket, which moves past whatever means nothing there.

use crate::dungeon::MAX_SIDE;
use crate::dungeon::read::fault::{Fault, first_line};

pub const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// No margin or constructor is longer than this, so no pattern has to look further.
pub const LOOK_BYTES: usize = 256;
pub const MAX_ROW_BYTES: usize = 256 * MAX_SIDE;

pub struct Cursor<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// What starts each further line, if the bracket is in a comment, a quotation or a console.
    margin: &'a str,
}

impl<'a> Cursor<'a> {
    /// A cursor just inside the bracket at offset `opened`. `before` is the text in front of the
    /// bracket on its line, which tells what margin to skip on its later lines: `//` in a comment,
    /// `>` in a quotation, or `...` after Python's `>>>`.
    pub fn inside(text: &'a str, opened: usize, before: &'a str) -> Self {
        let unmarked = before.trim_start_matches(['/', '*', '#', '>', '!']);
        let margin = match &before[..before.len() - unmarked.len()] {
            ">>>" => "...",
            "/*" | "/**" => "*",
            marks => marks,
        };
        Self { text, offset: opened + 1, margin }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// The next [`LOOK_BYTES`] of text, rounded up to a whole character, so that a pattern need not
    /// search all the rest.
    pub fn ahead(&self) -> &'a str {
        let rest = self.rest();
        (LOOK_BYTES..rest.len()).find_map(|len| rest.get(..len)).unwrap_or(rest)
    }

    /// Moves past the first of `options` that comes next, and returns whether one did.
    pub fn skip_one_of(&mut self, options: &[&str]) -> bool {
        let next = options.iter().find(|option| self.rest().starts_with(**option));
        self.offset += next.map_or(0, |option| option.len());
        next.is_some()
    }

    /// Moves past filler: white space, margins, comments, escapes, and the marks (K) and (P).
    pub fn skip_filler(&mut self) {
        let limit = self.offset + MAX_ROW_BYTES;
        while self.offset < limit {
            let rest = self.rest();
            let space = &rest[..rest.len() - rest.trim_ascii_start().len()];
            self.offset += space.len();
            let is_at_margin = !self.margin.is_empty()
                && space.contains(['\n', '\r'])
                && self.rest().starts_with(self.margin);
            let len = if is_at_margin { self.margin_len() } else { self.comment_or_mark_len() };
            if len == 0 {
                return;
            }
            self.offset += len;
        }
    }

    /// The length of the margin, such as `//` or `>`, that starts this line. A quotation may be
    /// nested, as `> >`.
    fn margin_len(&self) -> usize {
        let mut after = &self.rest()[self.margin.len()..];
        if self.margin == ">" {
            after = after.trim_start_matches(" >");
        }
        self.rest().len() - after.len()
    }

    /// The length of the comment, escape or mark that comes next, or 0.
    fn comment_or_mark_len(&self) -> usize {
        let rest = self.rest();
        match rest.as_bytes() {
            // A spreadsheet's `#N/A` or `#REF!` is a broken cell, and no comment.
            [b'#', ..] if regex!(r"^#(?:N/A|[A-Z/0]+[!?])").is_match(self.ahead()) => 0,
            [b'#', ..] | [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => first_line(rest).len(),
            [b'/', b'*', ..] => match rest["/*".len()..].find("*/") {
                Some(inside) => inside + "/**/".len(),
                None => rest.len(),
            },
            // A grid that was copied out of a string, or out of Markdown: `\[\[1\],\n\[2\]\]`.
            [b'\\', b'n' | b'r' | b't', ..] => 2,
            [b'\\', ..] => 1,
            [b'(', b'K' | b'P' | b'k' | b'p', b')', ..] => 3,
            // The margins of IPython's and Sage's consoles.
            [b'.', b'.', b'.', b':', ..] => 4,
            [b'.', b'.', b'.', b'.', b':', ..] => 5,
            _ => 0,
        }
    }

    /// Moves past filler, and past the bracket that closes the one at `opened` if that is next.
    /// Returns whether it was. The end of the text, or another kind of bracket, is a fault.
    pub fn try_to_close(&mut self, opened: usize) -> Result<bool, Fault> {
        self.skip_filler();
        let opener = char::from(self.text.as_bytes()[opened]);
        let unclosed = |why: &str| Fault::at(opened, format!("this {opener} is never closed{why}"));
        let next = self.rest().chars().next().ok_or_else(|| unclosed(""))?;
        let Some(kind) = CLOSERS.iter().position(|&closer| closer == next) else {
            return Ok(false);
        };
        self.offset += 1;
        if OPENERS[kind] != opener {
            return Err(unclosed(&format!(": a {next} comes first")));
        }
        Ok(true)
    }
}
