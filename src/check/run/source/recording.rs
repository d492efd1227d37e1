//! Wraps the subscripts of tables in recording calls, in one form that is both C++ and Java.
//!
//! `dp[i][j] = x` becomes `wrote(dp[first(SITE, LINE, "dp", i)][second(j)] = x)`, with a prefix
//! on each name. Every call gives back its last argument, so the code means what it meant.

use std::collections::HashSet;

use super::edits::Edits;
use super::tokens::{Token, closing, text_at, text_before};

const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*="];
/// The keywords that an expression can follow. After any other word, `x[n]` is being declared.
const BEFORE_EXPRESSIONS: &[&str] = &["return", "else", "do"];

/// `name[..]` or `name[..][..]`, as indices of tokens.
struct Subscript<'a> {
    name: &'a str,
    /// Before the name, where it is written `this->name`.
    start: usize,
    brackets: Vec<(usize, usize)>,
    /// The token after the last bracket.
    after: usize,
}

pub fn wrap_subscripts(tokens: &[Token], reads: bool, edits: &mut Edits) {
    let all: Vec<_> = (0..tokens.len()).filter_map(|index| subscript_at(tokens, index)).collect();
    let is_write = |it: &Subscript| ASSIGNMENTS.contains(&text_at(tokens, it.after));
    let tables: HashSet<_> =
        all.iter().filter(|it| is_write(it)).map(|it| (it.name, it.brackets.len())).collect();
    // Closing brackets are added last and innermost first, as several can fall in one place.
    let mut closers = Vec::new();
    for (site, subscript) in all.iter().enumerate() {
        let is_of_a_table = tables.contains(&(subscript.name, subscript.brackets.len()));
        let (call, last) = if is_write(subscript) {
            ("dungeon_wrote(", end_of_expression(tokens, subscript.after) - 1)
        } else if reads && is_of_a_table && is_only_read(tokens, subscript) {
            ("dungeon_read(", subscript.after - 1)
        } else {
            continue;
        };
        let Token { start, line, .. } = tokens[subscript.start];
        edits.insert(start, call);
        closers.push(tokens[last].end());
        let first = format!("dungeon_first({site}, {line}, \"{}\", ", subscript.name);
        for (&(open, close), call) in subscript.brackets.iter().zip([&first, "dungeon_second("]) {
            edits.insert(tokens[open].end(), call);
            // A map's key in braces has no type of its own.
            if text_at(tokens, open + 1) == "{" {
                edits.insert(tokens[open].end(), "std::pair");
            }
            closers.push(tokens[close].start);
        }
    }
    for at in closers {
        edits.insert(at, ")");
    }
}

fn subscript_at<'a>(tokens: &[Token<'a>], name: usize) -> Option<Subscript<'a>> {
    let mut brackets = Vec::new();
    let mut after = name + 1;
    while text_at(tokens, after) == "[" {
        let close = closing(tokens, after).filter(|&close| close > after + 1)?;
        brackets.push((after, close));
        after = close + 1;
    }
    if !tokens[name].is_word() || !(1..=2).contains(&brackets.len()) {
        return None;
    }
    let start = match text_before(tokens, name) {
        "." | "->" if text_before(tokens, name - 1) == "this" => name - 2,
        "." | "->" | "::" => return None,
        _ => name,
    };
    let name = tokens[name].text;
    let is_binding = name == "auto";
    (!is_binding && !is_declared(tokens, start)).then_some(Subscript {
        name,
        start,
        brackets,
        after,
    })
}

/// Whether the name at `index` is being declared, as in `int a[9], *b[9]`.
fn is_declared(tokens: &[Token], index: usize) -> bool {
    let follows_type = |index: usize| {
        index > 0
            && tokens[index - 1].is_word()
            && !BEFORE_EXPRESSIONS.contains(&tokens[index - 1].text)
    };
    if follows_type(index) {
        return true;
    }
    if !matches!(text_before(tokens, index), "," | "*" | ">") {
        return false;
    }
    // It depends on how the statement began, and on whether a value is being given.
    let (mut depth, mut start) = (0, index);
    let (mut is_in_value, mut is_past_comma) = (false, false);
    while start > 0 {
        let token = tokens[start - 1];
        let ends_block = token.text == "}" && text_at(tokens, start) != ",";
        if depth == 0 && (token.text == ";" || ends_block || token.opens()) {
            if matches!(token.text, "(" | "[") || text_before(tokens, start - 1) == "=" {
                return false;
            }
            break;
        }
        depth += i32::from(token.closes()) - i32::from(token.opens());
        is_past_comma |= depth == 0 && token.text == ",";
        is_in_value |= depth == 0 && !is_past_comma && token.text.ends_with('=');
        start -= 1;
    }
    let second = tokens[start + 1];
    let starts_with_type =
        follows_type(start + 1) && (second.is_word() || matches!(second.text, "<" | "*" | "::"));
    starts_with_type && !is_in_value
}

fn is_only_read(tokens: &[Token], subscript: &Subscript) -> bool {
    let (before, after) = (text_before(tokens, subscript.start), text_at(tokens, subscript.after));
    let is_assignment = after.ends_with('=') && !matches!(after, "==" | "!=" | "<=" | ">=");
    !is_assignment && !matches!(before, "++" | "--" | "&") && !matches!(after, "++" | "--")
}

/// The index of the token that ends the expression which goes on at `from`.
fn end_of_expression(tokens: &[Token], from: usize) -> usize {
    let mut index = from;
    while let Some(token) = tokens.get(index) {
        if token.opens() {
            index = closing(tokens, index).unwrap_or(tokens.len() - 1);
        } else if token.closes()
            || token.text == ";"
            || (token.text == "," && !is_in_type(tokens, index))
        {
            break;
        }
        index += 1;
    }
    index
}

/// Whether the comma at `index` is that of `pair<int, int>`.
fn is_in_type(tokens: &[Token], index: usize) -> bool {
    text_before(tokens, index - 1) == "<" && text_at(tokens, index + 2) == ">"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::run::source::tokens::tokens;

    fn wrapped(source: &str) -> String {
        let mut edits = Edits::default();
        wrap_subscripts(&tokens(source), true, &mut edits);
        edits.applied_to(source).replace("dungeon_", "")
    }

    #[test]
    fn writes_and_the_reads_of_what_is_written_are_wrapped() {
        assert_eq!(
            wrapped("return a[i][j] = f(a[i][0], d[i]);"),
            "return wrote(a[first(0, 1, \"a\", i)][second(j)] = \
             f(read(a[first(1, 1, \"a\", i)][second(0)]), d[i]));"
        );
        assert_eq!(
            wrapped("a[0] = this->b[{1, 2}] = 1, x;"),
            "wrote(a[first(0, 1, \"a\", 0)] = \
             wrote(this->b[first(1, 1, \"b\", std::pair{1, 2})] = 1)), x;"
        );
    }

    #[test]
    fn declarations_are_left_alone() {
        for source in [
            "{ int a[2] = {1, 2}, b[2] = {3, 4}, *c[2] = {}; }",
            "vector<int> a[2] = {};",
            "int[][] a = new int[2][2]; auto [x] = p;",
        ] {
            assert_eq!(wrapped(source), source);
        }
        assert_eq!(
            wrapped("a[0] = 1; int x = 2 * a[0], y = f(x, a[0]);").matches("read").count(),
            2
        );
    }
}
