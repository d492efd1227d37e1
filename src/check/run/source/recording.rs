//! Wraps subscripts and calls in calls that note them, in one form that is both C++ and Java.
//!
//! | The solution has | Its traced copy has, with `dungeon_` before each new name |
//! |---|---|
//! | `dp[i][j] = x` | `wrote(dp[first(SITE, i)][second(j)] = x)` |
//! | `rooms[i][j]` | `read(rooms[first(SITE, i)][second(j)])` |
//! | `need(i, j)` | `enter(SITE).leave(need(i, j))` |
//!
//! Each gives back its last argument, so the code means what it meant. `check/trace/events.rs`
//! says what a `SITE` holds.

use std::collections::HashSet;
use std::ops::Range;

use super::edits::Edits;
use super::tokens::{Token, closing_bracket, text_at, text_before};

const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*="];
/// The keywords that an expression can follow. After any other word, `x[n]` is being declared.
const BEFORE_EXPRESSIONS: &[&str] = &["return", "else", "do"];
/// A call after one of these gives a value, so its function is not `void`.
const BEFORE_VALUES: &[&str] = &[
    "return", "=", "+=", "-=", "(", ",", "?", ":", "+", "-", "<", "<=", ">=", "==", "!=", "!",
    "&&", "||",
];
/// The keywords whose brackets hold a statement of their own, as in `if (dp[i] < 1) dp[i] = 1`.
const HEADINGS: &[&str] = &["if", "while", "for", "switch", "catch"];
/// The words that show a statement to be a print, which has no part in working out a cell.
const PRINTS: &[&str] = &["cout", "cerr", "printf", "print", "println"];

/// `name[..]` or `name[..][..]`, as indices of tokens.
struct Subscript<'a> {
    name: &'a str,
    /// The name's index, or that of `this` in `this->name`.
    start: usize,
    /// Each opening bracket with its closing one.
    brackets: Vec<(usize, usize)>,
    /// The token after the last bracket.
    after: usize,
}

/// Adds the `edits` that make a C++ or Java solution trace itself: each write such as `dp[i][j] =
/// x` is wrapped in a call that notes it. With `traces_reads`, so is each read of a subscript, and
/// each call of one of the file's functions.
pub fn wrap_subscripts(tokens: &[Token], traces_reads: bool, edits: &mut Edits) {
    let subscripts = (0..tokens.len()).filter_map(|index| subscript_at(tokens, index));
    let grids: HashSet<_> =
        subscripts.filter(|it| it.brackets.len() == 2).map(|it| it.name).collect();
    let functions = functions_with_subscripts(tokens);
    let mut wrapper = Wrapper { tokens, edits, closers: Vec::new() };
    for index in 0..tokens.len() {
        if let Some(subscript) = subscript_at(tokens, index) {
            let is_whole_row = subscript.brackets.len() == 1 && grids.contains(subscript.name);
            if ASSIGNMENTS.contains(&text_at(tokens, subscript.after)) {
                wrapper.wrap_write(&subscript);
            } else if traces_reads && !is_whole_row && is_only_read(tokens, &subscript) {
                wrapper.wrap_read(&subscript);
            }
        } else if traces_reads && functions.contains(tokens[index].text) {
            wrapper.wrap_call(index);
        }
    }
    for at in wrapper.closers {
        edits.insert(at, ")");
    }
}

struct Wrapper<'a> {
    tokens: &'a [Token<'a>],
    edits: &'a mut Edits,
    /// The bytes at which closing brackets go. They are added last, after all that opens there.
    closers: Vec<usize>,
}

impl Wrapper<'_> {
    /// Wraps the whole assignment to `subscript` in a call that notes the value written.
    fn wrap_write(&mut self, subscript: &Subscript) {
        let assignment = subscript.start..end_of_expression(self.tokens, subscript.after);
        self.wrap("dungeon_wrote(", assignment.clone());
        self.wrap_keys(subscript, assignment);
    }

    /// Wraps `subscript` in a call that notes the value read, unless it is only being printed.
    fn wrap_read(&mut self, subscript: &Subscript) {
        let statement = statement_around(self.tokens, subscript.start);
        if !self.tokens[statement.clone()].iter().any(|token| PRINTS.contains(&token.text)) {
            self.wrap("dungeon_read(", subscript.start..subscript.after);
            self.wrap_keys(subscript, statement);
        }
    }

    /// Turns `dp[i][j]` into `dp[dungeon_first(SITE, i)][dungeon_second(j)]`, so that the trace
    /// learns which cell is meant, and at which place in the source.
    fn wrap_keys(&mut self, subscript: &Subscript, statement: Range<usize>) {
        let site = self.site(subscript.name, subscript.start..subscript.after, statement);
        let first = format!("dungeon_first({site}, ");
        for (&(open, close), call) in subscript.brackets.iter().zip([&first, "dungeon_second("]) {
            self.edits.insert(self.tokens[open].end(), call);
            // A map's key in braces has no type of its own.
            if text_at(self.tokens, open + 1) == "{" {
                self.edits.insert(self.tokens[open].end(), "std::pair");
            }
            self.closers.push(self.tokens[close].start);
        }
    }

    /// Wraps the call of the function named at index `name`, if it is a call whose value is used.
    fn wrap_call(&mut self, name: usize) {
        let tokens = self.tokens;
        if text_at(tokens, name + 1) == "("
            && let Some(close) = closing_bracket(tokens, name + 1)
            && let Some(start) = start_of_name(tokens, name)
            && BEFORE_VALUES.contains(&text_before(tokens, start))
        {
            let function = format!("{}()", tokens[name].text);
            let site = self.site(&function, start..close + 1, statement_around(tokens, start));
            self.wrap(&format!("dungeon_enter({site}).leave("), start..close + 1);
        }
    }

    /// Puts `opening` before the tokens in `inside`, and a closing bracket after them.
    fn wrap(&mut self, opening: &str, inside: Range<usize>) {
        let bytes = self.bytes_of(inside);
        self.edits.insert(bytes.start, opening);
        self.closers.push(bytes.end);
    }

    /// The string literal by which the trace knows a place in the source, such as `"dp 7 120-128
    /// 120-140"`: the name, the line, and the bytes of `span` and of its `statement`.
    fn site(&self, name: &str, span: Range<usize>, statement: Range<usize>) -> String {
        let line = self.tokens[span.start].line;
        let (span, statement) = (self.bytes_of(span), self.bytes_of(statement));
        format!(
            "\"{name} {line} {}-{} {}-{}\"",
            span.start, span.end, statement.start, statement.end
        )
    }

    fn bytes_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }
}

/// The names of the functions and lambdas that have a subscript in them. A helper without one, such
/// as a `min` of the learner's own, is better shown by its arguments than by its result.
fn functions_with_subscripts<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for (index, name) in tokens.iter().enumerate() {
        if name.is_word()
            && !HEADINGS.contains(&name.text)
            && let Some(open) = body_of_function(tokens, index)
            && let Some(close) = closing_bracket(tokens, open)
            && tokens[open..close].iter().any(|token| token.text == "[")
        {
            names.insert(name.text);
        }
    }
    names
}

/// The index of the `{` in `int name(..) {` or `name = [&](..) -> int {`.
fn body_of_function(tokens: &[Token], name: usize) -> Option<usize> {
    let parameters = match (text_at(tokens, name + 1), text_at(tokens, name + 2)) {
        ("(", _) if follows_a_type(tokens, name) => name + 1,
        ("=", "[") => closing_bracket(tokens, name + 2)? + 1,
        _ => return None,
    };
    let mut index = closing_bracket(tokens, parameters)? + 1;
    while tokens.get(index)?.is_word() || tokens[index].text == "->" {
        index += 1;
    }
    (tokens[index].text == "{").then_some(index)
}

/// The subscript, such as `dp[i][j]`, whose name is the token at index `name`. `None` if there is
/// none, or if it is a declaration such as `int dp[9]` or a member such as `other.dp[i]`.
fn subscript_at<'a>(tokens: &[Token<'a>], name: usize) -> Option<Subscript<'a>> {
    let mut brackets = Vec::new();
    let mut after = name + 1;
    while text_at(tokens, after) == "[" {
        let close = closing_bracket(tokens, after).filter(|&close| close > after + 1)?;
        brackets.push((after, close));
        after = close + 1;
    }
    if !tokens[name].is_word() || !(1..=2).contains(&brackets.len()) {
        return None;
    }
    let start = start_of_name(tokens, name)?;
    let name = tokens[name].text;
    // `auto [x, y] = ...` and `return [&] ...` only look like subscripts.
    if matches!(name, "auto" | "return") || is_declared(tokens, start) {
        return None;
    }
    Some(Subscript { name, start, brackets, after })
}

/// Where the name at index `name` starts, with any `this->`. `None` for a member of anything else.
fn start_of_name(tokens: &[Token], name: usize) -> Option<usize> {
    match text_before(tokens, name) {
        "." | "->" if text_before(tokens, name - 1) == "this" => Some(name - 2),
        "." | "->" | "::" => None,
        _ => Some(name),
    }
}

/// Whether the token at `index` comes right after a word such as `int`.
fn follows_a_type(tokens: &[Token], index: usize) -> bool {
    index > 0
        && tokens[index - 1].is_word()
        && !BEFORE_EXPRESSIONS.contains(&tokens[index - 1].text)
}

/// Whether the name at `index` is being declared, as in `int a[9], *b[9]`.
fn is_declared(tokens: &[Token], index: usize) -> bool {
    if follows_a_type(tokens, index) {
        return true;
    }
    if !matches!(text_before(tokens, index), "," | "*" | ">") {
        return false;
    }
    // Go back to the start of the statement. A name is being declared if that is a type, and if no
    // `=` stands between the name and the comma before it.
    let mut start = index;
    let mut depth = 0;
    let mut is_past_comma = false;
    while start > 0 {
        let token = tokens[start - 1];
        if depth == 0 {
            let is_inside_a_value = matches!(token.text, "(" | "[")
                || (token.text == "{" && text_before(tokens, start - 1) == "=")
                || (token.text.ends_with('=') && !is_past_comma);
            if is_inside_a_value {
                return false;
            }
            let ends_block = token.text == "}" && text_at(tokens, start) != ",";
            if matches!(token.text, ";" | "{") || ends_block {
                break;
            }
            is_past_comma |= token.text == ",";
        }
        if token.is_closing_bracket() {
            depth += 1;
        } else if token.is_opening_bracket() {
            depth -= 1;
        }
        start -= 1;
    }
    // The statement starts with a type if it starts as `int a`, `vector<`, `int*` or `std::` do.
    let Some(second) = tokens.get(start + 1) else { return false };
    follows_a_type(tokens, start + 1)
        && (second.is_word() || matches!(second.text, "<" | "*" | "::"))
}

/// Whether the subscript's value is used as it is, and not changed, pointed to or looked into.
fn is_only_read(tokens: &[Token], subscript: &Subscript) -> bool {
    let (before, after) = (text_before(tokens, subscript.start), text_at(tokens, subscript.after));
    let is_assignment = after.ends_with('=') && !matches!(after, "==" | "!=" | "<=" | ">=");
    !is_assignment
        && !matches!(before, "++" | "--" | "&")
        && !matches!(after, "++" | "--" | "." | "->")
}

/// The tokens of the statement that holds the one at `index`. A heading such as `if (..)` is a
/// statement by itself, and so is each part of `int a = 1, b = 2`.
fn statement_around(tokens: &[Token], index: usize) -> Range<usize> {
    // Walk back to the start, skipping pairs of brackets. `comma` is the nearest one on the way
    // that separates two parts of the statement.
    let mut start = index;
    let mut comma = None;
    while start > 0 {
        let before = start - 1;
        match tokens[before].text {
            ";" | "else" | "do" => break,
            "(" if HEADINGS.contains(&text_before(tokens, before)) => {
                let end = closing_bracket(tokens, before).map_or(tokens.len(), |close| close + 1);
                return before - 1..end;
            }
            "{" if !is_list(tokens, before) => break,
            // A comma within these brackets only separates arguments.
            "(" | "[" | "{" => comma = None,
            "," if comma.is_none() && !is_comma_in_type(tokens, before) => comma = Some(before),
            ")" | "]" | "}" => {
                let Some(open) = opening(tokens, before) else { break };
                let is_block = tokens[open].text == "{" && !is_list(tokens, open);
                if is_block || HEADINGS.contains(&text_before(tokens, open)) {
                    break;
                }
                start = open;
                continue;
            }
            _ => {}
        }
        start = before;
    }
    let start = comma.map_or(start, |comma| comma + 1);
    start..end_of_expression(tokens, start).max(index + 1)
}

/// Whether the `{` at `open` starts a list of values, as in `min({a, b})`, and not a block.
fn is_list(tokens: &[Token], open: usize) -> bool {
    matches!(text_before(tokens, open), "(" | "[" | "," | "=" | "return")
}

/// The index of the bracket that opens the one at `close`.
fn opening(tokens: &[Token], close: usize) -> Option<usize> {
    let mut depth = 0;
    for index in (0..=close).rev() {
        if tokens[index].is_closing_bracket() {
            depth += 1;
        } else if tokens[index].is_opening_bracket() {
            depth -= 1;
        }
        if depth == 0 {
            return Some(index);
        }
    }
    None
}

/// The index just past the expression that the token at `from` is in: that of the next `;`, `,` or
/// closing bracket, not counting those within brackets that open on the way.
fn end_of_expression(tokens: &[Token], from: usize) -> usize {
    let mut index = from;
    while let Some(token) = tokens.get(index) {
        if token.is_opening_bracket() {
            index = closing_bracket(tokens, index).unwrap_or(tokens.len() - 1);
        } else if token.is_closing_bracket()
            || token.text == ";"
            || (token.text == "," && !is_comma_in_type(tokens, index))
        {
            break;
        }
        index += 1;
    }
    index
}

/// Whether the comma at `index` is inside a type such as `pair<int, int>`, and so ends nothing.
fn is_comma_in_type(tokens: &[Token], index: usize) -> bool {
    index > 0 && text_before(tokens, index - 1) == "<" && text_at(tokens, index + 2) == ">"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::run::source::tokens::tokens;

    fn traced(source: &str) -> String {
        let mut edits = Edits::default();
        wrap_subscripts(&tokens(source), true, &mut edits);
        edits.applied_to(source).replace("dungeon_", "")
    }

    /// The traced copy, with `SITE` for each site.
    fn wrapped(source: &str) -> String {
        let traced = traced(source);
        traced.split('"').step_by(2).collect::<Vec<_>>().join("SITE")
    }

    /// The text of each site's statement.
    fn statements(source: &str) -> Vec<&str> {
        let text_of = |site: &str| {
            let (start, end) = site.rsplit(' ').next().unwrap().split_once('-').unwrap();
            &source[start.parse().unwrap()..end.parse().unwrap()]
        };
        traced(source).split('"').skip(1).step_by(2).map(text_of).collect()
    }

    #[test]
    fn writes_and_reads_are_wrapped_but_not_whole_rows_or_prints() {
        assert_eq!(
            wrapped("return a[i][j] = f(a[i], d[i]); cout << d[0];"),
            "return wrote(a[first(SITE, i)][second(j)] = f(a[i], read(d[first(SITE, i)]))); \
             cout << d[0];"
        );
        assert_eq!(
            wrapped("a[0] = this->b[{1, 2}] = 1, x;"),
            "wrote(a[first(SITE, 0)] = wrote(this->b[first(SITE, std::pair{1, 2})] = 1)), x;"
        );
    }

    #[test]
    fn a_call_is_wrapped_if_its_function_has_a_subscript_and_its_value_is_used() {
        for function in ["int f(int i) { a[i]++; }", "auto f = [&](int i) -> int { a[i]++; };"] {
            let helper = "int low(int x) { return x; }";
            assert_eq!(
                wrapped(&format!("{function} {helper} {{ f(0); x = low(f(1)); }}")),
                format!("{function} {helper} {{ f(0); x = low(enter(SITE).leave(f(1))); }}")
            );
        }
    }

    #[test]
    fn a_site_knows_its_statement() {
        assert_eq!(
            statements(
                "{ for (;;) if (a[0] < 1) x = f(1, a[1]); else { int y = 2, z = min({y, a[2]}); } }"
            ),
            ["if (a[0] < 1)", "x = f(1, a[1])", "z = min({y, a[2]})"]
        );
        assert_eq!(statements("{ {} return m[{r, c}] = 1; }"), ["m[{r, c}] = 1"]);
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
        assert_eq!(wrapped("int x = 2 * a[0], y = f(x, a[0]);").matches("read").count(), 2);
    }
}
