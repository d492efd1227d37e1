//! The classes and functions that a file defines, found without knowing its whole grammar.

use std::ops::Range;

use super::tokens::{Token, closing_bracket, in_c_like_syntax, text_at, text_before, tokens};
use crate::check::run::SourceLanguage;

/// Bounds the recursion on a file that is nothing but opening braces.
const DEEPEST: usize = 16;
const CLASS_WORDS: &[&str] = &["class", "struct", "interface", "enum", "record", "union"];
const SCOPE_WORDS: &[&str] = &["namespace", "impl", "mod"];
/// Words before a bracket that do not name a function.
const NOT_NAMES: &[&str] = &["func", "pub", "__attribute__", "decltype", "alignas"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind<'a> {
    Class,
    Function(Vec<Parameter<'a>>),
    /// A field, a global, an import and the like.
    Statement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter<'a> {
    /// Its tokens, up to any default value.
    pub words: Vec<&'a str>,
    pub has_default: bool,
}

impl<'a> Parameter<'a> {
    /// Its type: the tokens without its name, which is before a colon or else the last word.
    pub fn type_words(&self) -> Vec<&'a str> {
        let mut words = self.words.clone();
        if let Some(colon) = words.iter().position(|&word| word == ":") {
            return words.split_off(colon);
        }
        if let Some(name) = words.iter().rposition(|word| word.starts_with(char::is_alphabetic)) {
            words.remove(name);
        }
        words
    }

    /// How many levels of pointer it is.
    pub fn pointers(&self) -> usize {
        self.words.iter().filter(|&&word| matches!(word, "*" | "[")).count()
    }

    /// Whether its type could hold the dungeon, unlike that of a count of rows or columns.
    pub fn is_grid(&self) -> bool {
        const INTEGERS: &[&str] = &["int", "long", "size_t", "unsigned", "Integer", "i32", "usize"];
        let has = |words: &[&str]| self.words.iter().any(|word| words.contains(word));
        let is_array = has(&["[", "<", "*"]);
        // The `m` of Go's `m, n int` has no type beside it.
        let has_type = self.words.len() > 1;
        // A type that is no integer may be an alias, such as `Grid`.
        is_array || (has_type && !has(INTEGERS))
    }
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    /// For a statement, its first token.
    pub name: Token<'a>,
    /// The classes and scopes round it, outermost first.
    pub owners: Vec<&'a str>,
    /// The `Solution` of `Solution::method`.
    pub qualifier: Option<&'a str>,
    /// All of it, as indices of tokens.
    pub tokens: Range<usize>,
    /// For a function, the index of the brace that opens its body.
    brace: Option<usize>,
}

impl Item<'_> {
    /// The innermost class or scope that it belongs to.
    pub fn class(&self) -> Option<&str> {
        self.qualifier.or(self.owners.last().copied())
    }
}

/// Every item, in the order of the source. What is inside a function is not listed.
pub fn outline<'a>(tokens: &[Token<'a>]) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    add_items(tokens, 0..tokens.len(), &[], &mut items);
    items
}

/// Adds the items among the tokens `within`, which are inside the classes and scopes `owners`.
fn add_items<'a>(
    tokens: &[Token<'a>],
    within: Range<usize>,
    owners: &[&'a str],
    items: &mut Vec<Item<'a>>,
) {
    // The first token of the item that is being read.
    let mut start = within.start;
    let mut index = start;
    while index < within.end {
        let item = |kind, name: usize, end: usize| Item {
            kind,
            name: tokens[name],
            owners: owners.to_vec(),
            qualifier: (text_before(tokens, name) == "::").then(|| text_before(tokens, name - 1)),
            tokens: start..end,
            brace: None,
        };
        match tokens[index].text {
            // Go and JavaScript can end a statement with no mark, so their keywords start one.
            "func" | "type" | "function" if starts_statement(tokens, index) => start = index,
            ":" if matches!(text_before(tokens, index), "public" | "private" | "protected") => {
                start = index + 1
            }
            ";" => {
                if start < index {
                    items.push(item(ItemKind::Statement, start, index + 1));
                }
                start = index + 1;
            }
            "(" | "[" => index = closing_bracket(tokens, index).unwrap_or(within.end),
            "{" => {
                let Some(close) = closing_bracket(tokens, index) else { return };
                let header = start..index;
                if let Some(name) = function_name(tokens, header.clone()) {
                    let kind = ItemKind::Function(parameters(tokens, name + 1));
                    items.push(Item { brace: Some(index), ..item(kind, name, close + 1) });
                    start = close + 1;
                } else if let Some(name) = assigned_function_name(tokens, header.clone()) {
                    let kind = ItemKind::Function(Vec::new());
                    items.push(Item { brace: Some(index), ..item(kind, name, close + 1) });
                    start = close + 1;
                } else if let Some(keyword) = container_word(tokens, header) {
                    if CLASS_WORDS.contains(&tokens[keyword].text) {
                        items.push(item(ItemKind::Class, keyword + 1, close + 1));
                    }
                    let name = Some(tokens[keyword + 1]).filter(|name| name.is_word());
                    let owners: Vec<_> =
                        owners.iter().copied().chain(name.map(|name| name.text)).collect();
                    let is_anonymous = keyword + 1 == index;
                    if owners.len() < DEEPEST && !is_anonymous {
                        add_items(tokens, index + 1..close, &owners, items);
                    }
                    start = close + 1;
                } else if !matches!(text_at(tokens, close + 1), ";" | "," | "(") {
                    // A plain block ends here. After a value, as in `a = {1};`, the item goes on.
                    start = close + 1;
                }
                index = close;
            }
            _ => {}
        }
        index += 1;
    }
}

/// Whether the token at `index` is the first on its line, and the line before did not break off at
/// a `.` or an `=`.
fn starts_statement(tokens: &[Token], index: usize) -> bool {
    let starts_line = index == 0 || tokens[index - 1].line < tokens[index].line;
    starts_line && !matches!(text_before(tokens, index), "." | "=")
}

/// The index of the `f` in JavaScript's `f = function (g)` or `f = (g) =>`, if `header` ends so.
fn assigned_function_name(tokens: &[Token], header: Range<usize>) -> Option<usize> {
    let is_arrow = text_before(tokens, header.end) == "=>";
    let mut last_equals = None;
    let mut index = header.start;
    while index < header.end {
        match tokens[index].text {
            "=" => last_equals = Some(index),
            "(" | "[" => index = closing_bracket(tokens, index)?,
            _ => {}
        }
        index += 1;
    }
    let equals = last_equals?;
    let is_function = is_arrow || text_at(tokens, equals + 1) == "function";
    if is_function { equals.checked_sub(1) } else { None }
}

/// The index of the name that `header` gives a function, if it is the header of one.
fn function_name(tokens: &[Token], header: Range<usize>) -> Option<usize> {
    let mut index = header.start;
    while index < header.end {
        match tokens[index].text {
            "=" => return None,
            "(" if index > header.start && is_name(tokens, index - 1) => return Some(index - 1),
            "(" | "[" => index = closing_bracket(tokens, index)?,
            _ => {}
        }
        index += 1;
    }
    None
}

/// Whether the token at `index`, which stands before a bracket, can name a function.
fn is_name(tokens: &[Token], index: usize) -> bool {
    let is_annotation = text_before(tokens, index) == "@";
    tokens[index].is_word() && !NOT_NAMES.contains(&tokens[index].text) && !is_annotation
}

/// The index of the `class`, `namespace` or the like in `header`. It is the last such word, since
/// `template <class T>` may come before it.
fn container_word(tokens: &[Token], header: Range<usize>) -> Option<usize> {
    header.rev().find(|&index| {
        CLASS_WORDS.contains(&tokens[index].text) || SCOPE_WORDS.contains(&tokens[index].text)
    })
}

/// The parameters in the brackets that open at `open`.
fn parameters<'a>(tokens: &[Token<'a>], open: usize) -> Vec<Parameter<'a>> {
    let close = closing_bracket(tokens, open).unwrap_or(open + 1);
    let mut lists = vec![Vec::new()];
    let mut depth = 0;
    for token in &tokens[open + 1..close] {
        if token.is_opening_bracket() || token.text == "<" {
            depth += 1;
        } else if token.is_closing_bracket() || token.text == ">" {
            depth -= 1;
        }
        if depth == 0 && token.text == "," {
            lists.push(Vec::new());
        } else if let Some(list) = lists.last_mut() {
            list.push(token.text);
        }
    }
    let parameter = |list: Vec<&'a str>| {
        let words: Vec<_> = list.iter().copied().take_while(|&word| word != "=").collect();
        Parameter { has_default: words.len() < list.len(), words }
    };
    lists.into_iter().filter(|list| !list.is_empty()).map(parameter).collect()
}

/// Where a function that is inside no other has its code.
pub struct FunctionBody {
    /// In bytes, without the braces. In Python, all from the first `def` on counts as one body.
    pub body: Range<usize>,
    pub is_main: bool,
}

/// The functions of a file in any language.
pub fn function_bodies(source: &str, language: SourceLanguage) -> Vec<FunctionBody> {
    let text = in_c_like_syntax(source, language);
    let tokens = tokens(&text);
    if language == SourceLanguage::Python {
        return python_functions(&text, &tokens).into_iter().collect();
    }
    let body_of = |item: Item| {
        let body = tokens[item.brace?].end()..tokens[item.tokens.end - 1].start;
        Some(FunctionBody { body, is_main: item.name.text == "main" })
    };
    outline(&tokens).into_iter().filter_map(body_of).collect()
}

/// All of a Python file's functions as one body: from the first `def` up to the first unindented
/// line after the last `def`. `None` if it has none.
fn python_functions(text: &str, tokens: &[Token]) -> Option<FunctionBody> {
    let first = tokens.iter().position(|token| token.text == "def")?;
    let last = tokens.iter().rposition(|token| token.text == "def")?;
    let is_unindented = |token: &&Token| text[..token.start].ends_with('\n') && token.is_word();
    let end = tokens[last + 1..].iter().find(is_unindented).map_or(text.len(), |it| it.start);
    Some(FunctionBody { body: tokens[first].start..text[..end].trim_end().len(), is_main: false })
}

/// The lines, counted from 0, that hold the solution itself: from the signature of its first
/// function to the end of its last, not counting `main`.
pub fn solution_lines(source: &str, language: SourceLanguage) -> Option<Range<usize>> {
    let mut own = function_bodies(source, language);
    own.retain(|function| !function.is_main);
    let line_of = |offset| source[..offset].matches('\n').count();
    // The brace may have a line of its own, under the signature.
    let before = &source[..own.first()?.body.start];
    let signature_end = before.strip_suffix('{').map_or(before, str::trim_end).len();
    Some(line_of(signature_end)..line_of(own.last()?.body.end) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signatures(source: &str) -> Vec<String> {
        let described = |item: &Item| match &item.kind {
            ItemKind::Function(parameters) => {
                Some(format!("{}.{}/{}", item.owners.join("."), item.name.text, parameters.len()))
            }
            _ => None,
        };
        outline(&tokens(source)).iter().filter_map(described).collect()
    }

    #[test]
    fn functions_are_found_in_each_language() {
        let cpp = "auto x = [](){ return 1; }(); namespace n { template <class T> struct A { \
                   public: int f(map<int, int> m, int k = g(1, 2)) const { if (k) {} } }; }";
        assert_eq!(signatures(cpp), ["n.A.f/2"]);
        let java = "class A { @Is(1) int[] d = {1}; class B { @Tag(\"x\") int f(int[][] g) {} } }";
        assert_eq!(signatures(java), ["A.B.f/1"]);
        assert_eq!(signatures("impl S { #[inline(always)] pub(crate) fn f() {} }"), ["S.f/0"]);
        let go = "const big = 9\nfunc (h H) Len() int {}\nvar x = 1\nfunc f(g [][]int) (int) {}";
        assert_eq!(signatures(go), [".Len/0", ".f/1"]);
    }

    #[test]
    fn javascript_has_several_ways_to_make_a_function() {
        let source = "const a = 1\nfunction f(g) {}\nvar h = function (k = 1) {}\nlet i = g => {}";
        assert_eq!(signatures(source), [".f/1", ".h/0", ".i/0"]);
    }

    #[test]
    fn the_solution_is_without_imports_classes_and_main() {
        let python = "import a\nclass S:\n  def f(g):\n    return 1 # x\n\nprint(f())\n";
        assert_eq!(solution_lines(python, SourceLanguage::Python), Some(2..4));
        let cpp = "int a[] = {1};\nclass S {\nint f(V g)\n{\nif (g) {}\n}\n};\nint main() {\n}";
        assert_eq!(solution_lines(cpp, SourceLanguage::Cpp), Some(2..6));
        assert_eq!(solution_lines("const f = g => {\n};", SourceLanguage::JavaScript), Some(0..2));
    }

    #[test]
    fn broken_code_gives_what_it_can() {
        for source in ["{", "}", "class {", "class {}", "f(", "(){}", "a::", "::f(){}"] {
            assert!(signatures(source).len() <= 1, "{source}");
        }
        assert!(signatures(&"class A {".repeat(999)).is_empty());
    }
}
