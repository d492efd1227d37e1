//! Splits code in the languages with braces into words and marks, and leaves its comments out.

use std::ops::Range;

use crate::check::run::SourceLanguage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in the source, in bytes.
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    /// A name or a keyword.
    pub fn is_word(self) -> bool {
        self.text.starts_with(|c: char| is_in_word(c) && !c.is_ascii_digit())
    }

    pub fn is_opening_bracket(self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn is_closing_bracket(self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

/// The longer come first. `>>` and `**` are left as two marks each, as they also end two templates
/// or make two pointers.
const LONG_MARKS: &[&str] = &[
    "<<=", ">>=", "===", "!==", "..=", "...", "::", "->", "=>", "++", "--", "==", "!=", "<=", ">=",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ":=", "&&", "||", "<<", "..", "??", "?.",
];

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// `source` in a form that [`tokens`], which knows only C-like syntax, can split. Every byte keeps
/// its offset. Only Python changes: its comments become spaces, its `//` a `/`, and its triple
/// quotes backticks.
pub fn in_c_like_syntax(source: &str, language: SourceLanguage) -> String {
    if language != SourceLanguage::Python {
        return source.into();
    }
    let without_comment = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        code.to_owned() + &" ".repeat(line.len() - code.len())
    };
    let source = source.replace("//", "/ ").replace("\"\"\"", " ` ").replace("'''", " ` ");
    source.split('\n').map(without_comment).collect::<Vec<_>>().join("\n")
}

/// Splits `source` into words, numbers, strings and punctuation. Spaces, comments and the
/// preprocessor's lines are left out.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::<Token>::new();
    let mut start = 0;
    let mut line = 1;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let starts_line = tokens.last().is_none_or(|last| last.line < line);
        let ignored = ignored_length(rest, starts_line);
        let text = &rest[..ignored.unwrap_or_else(|| token_length(rest, first))];
        if ignored.is_none() {
            tokens.push(Token { text, start, line });
        }
        start += text.len();
        line += text.matches('\n').count();
    }
    tokens
}

/// The length of the space, the comment or the preprocessor's line that `rest` starts with.
fn ignored_length(rest: &str, starts_line: bool) -> Option<usize> {
    let is_attribute = rest.starts_with("#[") || rest.starts_with("#![");
    if rest.starts_with(char::is_whitespace) {
        Some(rest.len() - rest.trim_start().len())
    } else if rest.starts_with("//") {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if let Some(inside) = rest.strip_prefix("/*") {
        Some(inside.find("*/").map_or(rest.len(), |end| "/*".len() + end + "*/".len()))
    } else if starts_line && rest.starts_with('#') && !is_attribute {
        let mut ends = rest.match_indices('\n').map(|(end, _)| end);
        Some(ends.find(|&end| !rest[..end].ends_with('\\')).unwrap_or(rest.len()))
    } else {
        None
    }
}

/// The length of the number, word, string or mark that `rest` starts with.
fn token_length(rest: &str, first: char) -> usize {
    if first.is_ascii_digit() {
        // C++ groups digits with apostrophes.
        rest.find(|c| !is_in_word(c) && c != '\'').unwrap_or(rest.len())
    } else if is_in_word(first) {
        rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())
    } else if matches!(first, '"' | '\'' | '`') {
        quoted_length(rest, first).unwrap_or(1)
    } else {
        let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
        long.map_or(first.len_utf8(), |mark| mark.len())
    }
}

/// The length of the string that `rest` starts with, or `None` if its quote opens nothing, as
/// that of a lifetime in Rust does.
fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut inside = rest.char_indices().skip(1);
    while let Some((index, c)) = inside.next() {
        match c {
            _ if c == quote => return Some(index + 1),
            '\\' => {
                // The escaped character ends nothing.
                inside.next();
            }
            '\n' if quote != '`' => return None,
            // `'('` is a character, but a later bracket, as in `'a>`, shows a lifetime.
            '(' | ')' | '[' | '{' | '<' | '>' if quote == '\'' && index > 1 => return None,
            _ => {}
        }
    }
    None
}

/// The index of the bracket that closes the one at `open`.
pub fn closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        if token.is_opening_bracket() {
            depth += 1;
        } else if token.is_closing_bracket() {
            depth = depth.checked_sub(1)?;
            if depth == 0 {
                return Some(index);
            }
        }
    }
    None
}

/// The text of the token at `index`, or nothing where there is none.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// The text of the token before `index`, or nothing where there is none.
pub fn text_before<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    index.checked_sub(1).map_or("", |before| text_at(tokens, before))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<&str> {
        tokens(source).iter().map(|token| token.text).collect()
    }

    #[test]
    fn comments_strings_and_directives_hide_what_is_in_them() {
        let source = "#define X { \\\n }\na /* { */ += \"\\\"}\" // }\n'}' 1'000 é";
        assert_eq!(texts(source), ["a", "+=", "\"\\\"}\"", "'}'", "1'000", "é"]);
        assert_eq!(tokens(source).last().map(|token| token.line), Some(4));
    }

    #[test]
    fn a_lifetime_opens_no_string() {
        assert_eq!(texts("<'a>(&'a x)"), ["<", "'", "a", ">", "(", "&", "'", "a", "x", ")"]);
    }
}
