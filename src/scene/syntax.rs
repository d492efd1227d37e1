//! Syntax colours for a line of code. One list of keywords serves every language that is shown.

use crate::text::{Ink, Phrase};

const KEYWORDS: &str = "and as auto bool boolean break class const continue def double elif else \
    false False float fn for from func function i32 i64 if impl import in int is lambda let long \
    mut new None not null or private pub public return self Self static struct this true True \
    usize var void while";

/// `line` with its keywords, literals, calls and comment each in their ink.
pub fn coloured(line: &str) -> Phrase {
    let mut phrase = Phrase::default();
    let mut rest = line;
    while !rest.is_empty() {
        let (ink, length) = first_token(rest, line);
        phrase.push(ink.of(&rest[..length]));
        rest = &rest[length..];
    }
    phrase
}

/// The ink and the length of the token that `rest`, the end of `line`, starts with.
fn first_token(rest: &str, line: &str) -> (Ink, usize) {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = rest.split(|c| !is_in_word(c)).next().unwrap_or_default();
    // In Python `//` divides, and it does so in the middle of a line that has no semicolon or
    // brace.
    let before = line[..line.len() - rest.len()].trim_end();
    let ends_statement = before.is_empty() || before.ends_with([';', '{', '}']);
    if rest.starts_with('#') || (rest.starts_with("//") && ends_statement) {
        (Ink::Muted, rest.len())
    } else if let Some(inside) = rest.strip_prefix('"') {
        (Ink::Literal, inside.find('"').map_or(rest.len(), |end| end + 2))
    } else if word.is_empty() {
        (Ink::Plain, rest.chars().next().map_or(1, char::len_utf8))
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        (Ink::Literal, word.len())
    } else if KEYWORDS.split(' ').any(|keyword| keyword == word) {
        (Ink::Keyword, word.len())
    } else if rest[word.len()..].starts_with('(') {
        (Ink::Function, word.len())
    } else {
        (Ink::Plain, word.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces_in(ink: Ink, line: &str) -> Vec<String> {
        coloured(line).0.into_iter().filter(|piece| piece.0 == ink).map(|piece| piece.1).collect()
    }

    #[test]
    fn tokens_are_told_apart_and_nothing_is_lost() {
        let line = "for x2 in range(10): print(\"é # \") # why";
        assert_eq!(coloured(line).to_string(), line);
        assert_eq!(pieces_in(Ink::Keyword, line), ["for", "in"]);
        assert_eq!(pieces_in(Ink::Function, line), ["range", "print"]);
        assert_eq!(pieces_in(Ink::Literal, line), ["10", "\"é # \""]);
        assert_eq!(pieces_in(Ink::Muted, line), ["# why"]);
    }

    #[test]
    fn pythons_division_is_no_comment() {
        assert!(pieces_in(Ink::Muted, "guess = (low + high) // 2").is_empty());
        assert_eq!(pieces_in(Ink::Muted, "x = 1; // one"), ["// one"]);
    }
}
