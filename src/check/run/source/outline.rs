//! The classes and functions that a file defines, found without knowing its whole grammar.

use std::ops::Range;

use super::tokens::{Token, closing, text_at, text_before};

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
    pub fn kind(&self) -> Vec<&'a str> {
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

    pub fn is_grid(&self) -> bool {
        const WHOLE: &[&str] = &["int", "long", "size_t", "unsigned", "Integer", "i32", "usize"];
        let has = |words: &[&str]| self.words.iter().any(|word| words.contains(word));
        // A name alone is the `m` of Go's `m, n int`.
        has(&["[", "<", "*"]) || (!has(WHOLE) && self.words.len() > 1)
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

fn add_items<'a>(
    tokens: &[Token<'a>],
    within: Range<usize>,
    owners: &[&'a str],
    items: &mut Vec<Item<'a>>,
) {
    let mut start = within.start;
    let mut index = start;
    while index < within.end {
        let item = |kind, name: usize, end: usize| Item {
            kind,
            name: tokens[name],
            owners: owners.to_vec(),
            qualifier: (text_before(tokens, name) == "::").then(|| text_before(tokens, name - 1)),
            tokens: start..end,
        };
        match tokens[index].text {
            // Go ends a statement with no mark, so its keywords start one.
            "func" | "type" if text_before(tokens, index) != "." && starts_line(tokens, index) => {
                start = index
            }
            ":" if matches!(text_before(tokens, index), "public" | "private" | "protected") => {
                start = index + 1
            }
            ";" => {
                if start < index {
                    items.push(item(ItemKind::Statement, start, index + 1));
                }
                start = index + 1;
            }
            "(" | "[" => index = closing(tokens, index).unwrap_or(within.end),
            "{" => {
                let Some(close) = closing(tokens, index) else { return };
                let header = start..index;
                if let Some(name) = function_name(tokens, header.clone()) {
                    let parameters = parameters(tokens, name + 1);
                    items.push(item(ItemKind::Function(parameters), name, close + 1));
                    start = close + 1;
                } else if let Some(keyword) = container_word(tokens, header) {
                    if CLASS_WORDS.contains(&tokens[keyword].text) {
                        items.push(item(ItemKind::Class, keyword + 1, close + 1));
                    }
                    let name = Some(tokens[keyword + 1]).filter(|name| name.is_word());
                    let owners: Vec<_> =
                        owners.iter().copied().chain(name.map(|name| name.text)).collect();
                    if owners.len() < DEEPEST && keyword + 1 < index {
                        add_items(tokens, index + 1..close, &owners, items);
                    }
                    start = close + 1;
                } else if !matches!(text_at(tokens, close + 1), ";" | "," | "(") {
                    start = close + 1;
                }
                index = close;
            }
            _ => {}
        }
        index += 1;
    }
}

fn starts_line(tokens: &[Token], index: usize) -> bool {
    index == 0 || tokens[index - 1].line < tokens[index].line
}

/// The index of the name that `header` gives a function, if it is the header of one.
fn function_name(tokens: &[Token], header: Range<usize>) -> Option<usize> {
    let mut index = header.start;
    while index < header.end {
        match tokens[index].text {
            "=" => return None,
            "(" if index > header.start && is_name(tokens, index - 1) => return Some(index - 1),
            "(" | "[" => index = closing(tokens, index)?,
            _ => {}
        }
        index += 1;
    }
    None
}

fn is_name(tokens: &[Token], index: usize) -> bool {
    let is_annotation = text_before(tokens, index) == "@";
    tokens[index].is_word() && !NOT_NAMES.contains(&tokens[index].text) && !is_annotation
}

/// The last such word, since `template <class T>` may come before it.
fn container_word(tokens: &[Token], header: Range<usize>) -> Option<usize> {
    header.rev().find(|&index| {
        CLASS_WORDS.contains(&tokens[index].text) || SCOPE_WORDS.contains(&tokens[index].text)
    })
}

fn parameters<'a>(tokens: &[Token<'a>], open: usize) -> Vec<Parameter<'a>> {
    let inside = &tokens[open + 1..closing(tokens, open).unwrap_or(open + 1)];
    let mut depth = 0;
    let lists = inside.split(|token| {
        depth += i32::from(token.opens() || token.text == "<");
        depth -= i32::from(token.closes() || token.text == ">");
        depth == 0 && token.text == ","
    });
    let parameter = |list: &[Token<'a>]| {
        let words: Vec<_> = list.iter().map(|it| it.text).take_while(|&it| it != "=").collect();
        Parameter { has_default: words.len() < list.len(), words }
    };
    lists.filter(|list| !list.is_empty()).map(parameter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::run::source::tokens::tokens;

    fn functions(source: &str) -> Vec<String> {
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
        assert_eq!(functions(cpp), ["n.A.f/2"]);
        let java = "class A { @Is(1) int[] d = {1}; class B { @Tag(\"x\") int f(int[][] g) {} } }";
        assert_eq!(functions(java), ["A.B.f/1"]);
        assert_eq!(functions("impl S { #[inline(always)] pub(crate) fn f() {} }"), ["S.f/0"]);
        let go = "const big = 9\nfunc (h H) Len() int {}\nvar x = 1\nfunc f(g [][]int) (int) {}";
        assert_eq!(functions(go), [".Len/0", ".f/1"]);
    }

    #[test]
    fn broken_code_gives_what_it_can() {
        for source in ["{", "}", "class {", "class {}", "f(", "(){}", "a::", "::f(){}"] {
            assert!(functions(source).len() <= 1, "{source}");
        }
        assert!(functions(&"class A {".repeat(999)).is_empty());
    }
}
