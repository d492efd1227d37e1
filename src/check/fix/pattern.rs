//! Finds a piece of code with holes in it. `assets/slips.txt` describes the notation.

use std::ops::Range;

use super::code::LINE_END;
use crate::check::run::source::tokens::{Token, closing_bracket, text_at, text_before, tokens};

const KEYWORDS: &[&str] =
    &["and", "as", "else", "for", "if", "in", "is", "new", "not", "or", "return", "while"];
const MEMBER_MARKS: &[&str] = &[".", "?.", "::", "->"];

/// Where a pattern fits. The ranges are of tokens.
#[derive(Default)]
pub struct Match {
    pub holes: Vec<(char, Range<usize>)>,
    pub marked: Vec<Range<usize>>,
}

impl Match {
    /// The tokens that fill the hole `$name`.
    pub fn hole(&self, name: char) -> Option<Range<usize>> {
        self.holes.iter().find(|(other, _)| *other == name).map(|(_, held)| held.clone())
    }

    /// Each place in `code` where `pattern` fits.
    pub fn find_all(pattern: &str, code: &[Token]) -> Vec<Self> {
        Self::default().extended_by(pattern, code)
    }

    /// This match joined with each place in `code` where a further `pattern` fits. A hole that both
    /// have, such as `$i`, must hold the same code in both.
    pub fn extended_by(&self, pattern: &str, code: &[Token]) -> Vec<Self> {
        let pattern = tokens(pattern);
        (0..code.len()).filter_map(|start| self.extended_at(&pattern, code, start)).collect()
    }

    /// This match joined with `pattern`, if that fits `code` from the token `at` on. In a pattern,
    /// `$x` is a hole for a piece of code, `«` and `»` mark what is to be replaced, and `¶` ends a
    /// line.
    fn extended_at(&self, pattern: &[Token], code: &[Token], mut at: usize) -> Option<Self> {
        let mut found = Self::default();
        let texts = |range: Range<usize>| code[range].iter().map(|token| token.text);
        for word in pattern.iter().map(|token| token.text) {
            match word.strip_prefix('$').and_then(|name| name.chars().next()) {
                Some(name) => {
                    let held = at..hole_end(name, code, at)?;
                    at = held.end;
                    match self.hole(name).or(found.hole(name)) {
                        Some(earlier) if texts(earlier.clone()).eq(texts(held.clone())) => {}
                        Some(_) => return None,
                        None => found.holes.push((name, held)),
                    }
                }
                None if word == "«" => found.marked.push(at..at),
                None if word == "»" => found.marked.last_mut()?.end = at,
                None if word == "¶" && text_at(code, at) == LINE_END => at += 1,
                None if word == text_at(code, at) => at += 1,
                None => return None,
            }
        }
        found.holes.extend_from_slice(&self.holes);
        found.marked = [self.marked.clone(), found.marked].concat();
        Some(found)
    }
}

/// The index just past the tokens that the pattern's hole `$name` takes from `at` on, or `None` if
/// it does not fit there. Its letter says what a hole may hold, as `assets/slips.txt` lists, and it
/// takes as much as it can.
fn hole_end(name: char, code: &[Token], at: usize) -> Option<usize> {
    let first = *code.get(at)?;
    match name {
        'g' | 'i' | 'j' | 'v' | 'w' => is_name(first).then_some(at + 1),
        'k' => may_be_a_number(first, code).then_some(at + 1),
        'n' => is_number(first).then_some(at + 1),
        't' => first.text.starts_with(['"', '\'', '`']).then_some(at + 1),
        'a' | 'b' => operand_end(code, at),
        'r' | 's' => operand_end(code, at).filter(|_| !is_number(first)),
        'z' => {
            let end = operand_end(code, at)?;
            let has_a_zero = code[at + 1..end].iter().any(|it| it.text == "0");
            has_a_zero.then_some(end)
        }
        'x' | 'y' => sum_end(code, at),
        'e' | 'f' => expression_end(code, at),
        _ => None,
    }
}

fn is_name(token: Token) -> bool {
    token.is_word() && !KEYWORDS.contains(&token.text)
}

/// Whether `name` could be a variable that holds a number: it is never indexed or called.
fn may_be_a_number(name: Token, code: &[Token]) -> bool {
    const NOT_NUMBERS: &str = "None null undefined true false int long double break continue";
    let has_parts =
        |pair: &[Token]| pair[0].text == name.text && matches!(pair[1].text, "[" | "(" | ".");
    let is_reserved = NOT_NUMBERS.split(' ').any(|word| word == name.text);
    is_name(name) && !is_reserved && !code.windows(2).any(has_parts)
}

fn is_number(token: Token) -> bool {
    token.text.starts_with(|c: char| c.is_ascii_digit())
}

/// The index just past the operand that starts at the token `at`, such as `x`, `f(x).y` or
/// `dp[r][c]`. `None` if none starts there, as in the middle of one.
fn operand_end(code: &[Token], at: usize) -> Option<usize> {
    let first = *code.get(at)?;
    let follows_operand =
        code[..at].last().is_some_and(|&it| is_name(it) || it.is_closing_bracket());
    let mut end = match first.text {
        _ if MEMBER_MARKS.contains(&text_before(code, at)) => return None,
        "(" | "[" if !follows_operand => at,
        _ if is_name(first) || is_number(first) => at + 1,
        _ => return None,
    };
    loop {
        end = match text_at(code, end) {
            "(" | "[" => closing_bracket(code, end)? + 1,
            "?." if text_at(code, end + 1) == "[" => end + 1,
            mark if MEMBER_MARKS.contains(&mark) && end + 2 <= code.len() => end + 2,
            _ => return Some(end),
        };
    }
}

/// Where the operands that start at `at`, joined by `+`, `-`, `*` or `/`, end.
fn sum_end(code: &[Token], at: usize) -> Option<usize> {
    let after_sign = if text_at(code, at) == "-" { at + 1 } else { at };
    let mut end = operand_end(code, after_sign)?;
    while matches!(text_at(code, end), "+" | "-" | "*" | "/") {
        end = operand_end(code, end + 1)?;
    }
    Some(end)
}

/// The first comma, closing bracket or end of a statement from `at` on, outside any brackets.
fn expression_end(code: &[Token], at: usize) -> Option<usize> {
    let mut end = at;
    loop {
        end = match text_at(code, end) {
            "(" | "[" | "{" => closing_bracket(code, end)? + 1,
            ")" | "]" | "}" | "," | ";" | "=" | "for" | LINE_END => {
                return (end > at).then_some(end);
            }
            _ => end + 1,
        };
    }
}
