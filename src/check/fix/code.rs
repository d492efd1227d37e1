//! A solution as the tokens that patterns are matched against, and where its functions are.

use std::ops::Range;

use crate::check::run::Language;
use crate::check::run::source::tokens::{Token, closing, text_at, text_before, tokens};

/// The text of the token that stands for the end of a line.
pub const LINE_END: &str = "";

/// `source` as the tokenizer can read it, with each byte still in its place.
pub fn readable(source: &str, language: Language) -> String {
    if language != Language::Python {
        return source.into();
    }
    let without_comment = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        code.to_owned() + &" ".repeat(line.len() - code.len())
    };
    let source = source.replace("//", "/ ").replace("\"\"\"", " ` ").replace("'''", " ` ");
    source.split('\n').map(without_comment).collect::<Vec<_>>().join("\n")
}

/// The tokens without type arguments and declared names, and with each line's end that is outside `()` and `[]`.
pub fn code(text: &str) -> Vec<Token<'_>> {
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
        } else if token.opens() {
            open_brackets.push(token.text);
        } else if token.closes() {
            open_brackets.pop();
        }
        let type_arguments = type_arguments_length(&all[index..]);
        code.extend(type_arguments.is_none().then_some(token));
        index += type_arguments.unwrap_or(1);
    }
    code
}

/// Where the parameters or the `[m, n]` of a declaration end, if they start at `open`. Most edits to
/// them are errors of syntax, which spoil a whole draft.
fn declaration_end(tokens: &[Token], open: usize) -> Option<usize> {
    if !matches!(tokens[open].text, "(" | "[") {
        return None;
    }
    let close = closing(tokens, open)?;
    let before = tokens[..open].iter().rev().map(|token| token.text);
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

/// A function that is inside no other.
pub struct Function {
    /// In bytes, without the braces. In Python, all from the first `def` on counts as one body.
    pub body: Range<usize>,
    pub is_main: bool,
}

pub fn functions(source: &str, language: Language) -> Vec<Function> {
    let text = readable(source, language);
    let tokens = tokens(&text);
    if language == Language::Python {
        return python_functions(&text, &tokens).into_iter().collect();
    }
    let mut functions = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        if let Some(header) = function_header(&tokens, index)
            && let Some(close) = closing(&tokens, index)
        {
            let is_main = header.iter().any(|token| token.text == "main");
            functions.push(Function { body: tokens[index].end()..tokens[close].start, is_main });
            index = close;
        }
        index += 1;
    }
    functions
}

/// The line that leads up to the token at `brace`, if that opens the body of a function.
fn function_header<'a>(tokens: &'a [Token<'a>], brace: usize) -> Option<&'a [Token<'a>]> {
    let line = tokens[..brace].last().filter(|_| tokens[brace].text == "{")?.line;
    let header = &tokens[tokens.partition_point(|token| token.line < line)..brace];
    let last_mark = header.iter().rfind(|token| matches!(token.text, ")" | "=" | ";" | "{" | "}"));
    let is_function = text_before(tokens, brace) == "=>" || last_mark?.text == ")";
    is_function.then_some(header)
}

fn python_functions(text: &str, tokens: &[Token]) -> Option<Function> {
    let first = tokens.iter().position(|token| token.text == "def")?;
    let last = tokens.iter().rposition(|token| token.text == "def")?;
    let is_unindented = |token: &&Token| text[..token.start].ends_with('\n') && token.is_word();
    let end = tokens[last + 1..].iter().find(is_unindented).map_or(text.len(), |it| it.start);
    Some(Function { body: tokens[first].start..text[..end].trim_end().len(), is_main: false })
}

/// The lines, counted from 0, from the first function that is not `main` to the last.
pub fn solution_lines(source: &str, language: Language) -> Option<Range<usize>> {
    let mut own = functions(source, language);
    own.retain(|function| !function.is_main);
    let line_of = |offset| source[..offset].matches('\n').count();
    // The brace may have a line of its own, under the signature.
    let before = &source[..own.first()?.body.start];
    let signature = before.strip_suffix('{').map_or(before, str::trim_end);
    Some(line_of(signature.len())..line_of(own.last()?.body.end) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solution_is_without_imports_classes_and_main() {
        let python = "import a\nclass S:\n  def f(g):\n    return 1 # x\n\nprint(f())\n";
        assert_eq!(solution_lines(python, Language::Python), Some(2..4));
        let cpp = "int a[] = {1};\nclass S {\nint f(V g)\n{\nif (g) {}\n}\n};\nint main() {\n}";
        assert_eq!(solution_lines(cpp, Language::Cpp), Some(2..6));
        assert_eq!(solution_lines("const f = g => {\n};", Language::JavaScript), Some(0..2));
    }
}
