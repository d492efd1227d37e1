//! A solution as the tokens that patterns are matched against.

use crate::check::run::source::tokens::{Token, closing_bracket, text_at, text_before, tokens};

/// The text of the token that stands for the end of a line.
pub const LINE_END: &str = "";

/// The tokens of `text` that the patterns of slips are matched against: all but type arguments and
/// lists of declared names, which no edit should touch. A [`LINE_END`] stands between two lines,
/// except inside `()` and `[]`.
pub fn matchable_tokens(text: &str) -> Vec<Token<'_>> {
    let all = tokens(text);
    let mut code = Vec::<Token>::new();
    let mut open_brackets = Vec::new();
    let mut index = 0;
    while let Some(&token) = all.get(index) {
        let starts_line = code.last().is_none_or(|last| last.line < token.line);
        if starts_line && !matches!(open_brackets.last(), Some(&("(" | "["))) {
            code.push(Token { text: LINE_END, ..token });
        }
        if let Some(end) = declaration_end(&all, index) {
            index = end;
            continue;
        }
        if let Some(length) = type_arguments_length(&all[index..]) {
            index += length;
            continue;
        }
        if token.is_opening_bracket() {
            open_brackets.push(token.text);
        } else if token.is_closing_bracket() {
            open_brackets.pop();
        }
        code.push(token);
        index += 1;
    }
    code
}

/// The index just past a list of declared names that opens at the token `open`, if one does: the
/// `(r, c)` of `fn need(r, c)` or `(r, c) =>`, or the `[m, n]` of `const [m, n]`. Such lists are
/// not edited, as most edits to them would not compile.
fn declaration_end(tokens: &[Token], open: usize) -> Option<usize> {
    if !matches!(tokens[open].text, "(" | "[") {
        return None;
    }
    let close = closing_bracket(tokens, open)?;
    let before = tokens[..open].iter().rev().map(|token| token.text);
    // `(r, c) =>`, or with a type, `(r, c): number =>`.
    let is_arrow = text_at(tokens, close + 1) == "=>"
        || (text_at(tokens, close + 1) == ":" && text_at(tokens, close + 3) == "=>");
    let is_declaration = before.take(2).any(|word| matches!(word, "function" | "func" | "fn"))
        || matches!(text_before(tokens, open), "const" | "let" | "auto");
    (is_arrow || is_declaration).then_some(close + 1)
}

/// How many tokens make up the `<int, vector<int>>` that `rest` starts with, if it does.
fn type_arguments_length(rest: &[Token]) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in rest.iter().enumerate() {
        match token.text {
            "<" => depth += 1,
            _ if depth == 0 || token.line != rest[0].line => return None,
            ">" if depth == 1 => return Some(index + 1),
            ">" => depth -= 1,
            "and" | "or" | "if" | "else" => return None,
            "," | "::" | "(" | ")" | "[" | "]" | "&" => {}
            _ if token.text.starts_with(char::is_alphanumeric) => {}
            _ => return None,
        }
    }
    None
}
