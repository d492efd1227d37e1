//! Our copy of a solution in a language with braces, while it is made fit to sit beside a driver.

use std::ops::Range;

use super::edits::Edits;
use super::outline::{self, Item, ItemKind, Parameter};
use super::recording;
use super::solution::{Solution, is_entry_name};
use super::tokens::{self, Token};

pub struct Adaptation<'a> {
    pub source: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The file's classes, functions and statements, without the duplicates that were removed.
    pub items: Vec<Item<'a>>,
    pub edits: Edits,
    /// How many times the method is defined.
    attempts: usize,
}

impl<'a> Adaptation<'a> {
    /// Starts on a copy of `solution`. People keep several attempts in one file, so of two classes
    /// or functions with one name, the earlier is removed.
    pub fn of(solution: &'a Solution) -> Self {
        let source = solution.text.as_str();
        let tokens = tokens::tokens(source);
        let all = outline::outline(&tokens);
        let attempts = all.iter().filter(|item| arguments_if_entry(item).is_some()).count();
        let mut adaptation =
            Self { source, tokens, items: Vec::new(), edits: Edits::default(), attempts };
        let mut removed_until = 0;
        for (index, item) in all.iter().enumerate() {
            if item.tokens.start < removed_until {
                continue;
            }
            // Of a repeated global or import the first stays, as the code after it needs it. So a
            // statement is compared with the items before it, and any other with those after.
            let rivals = if item.kind == ItemKind::Statement {
                &adaptation.items
            } else {
                &all[index + 1..]
            };
            if attempts > 1 && rivals.iter().any(|rival| adaptation.are_duplicates(item, rival)) {
                adaptation.edits.remove(adaptation.span(item));
                removed_until = item.tokens.end;
            } else {
                adaptation.items.push(item.clone());
            }
        }
        adaptation
    }

    /// Whether the two items define the same thing, so that a compiler would refuse the second.
    fn are_duplicates(&self, this: &Item, that: &Item) -> bool {
        if (&this.owners, this.qualifier, this.name.text)
            != (&that.owners, that.qualifier, that.name.text)
        {
            return false;
        }
        let words = |item: &Item| self.tokens[item.tokens.clone()].iter().map(|token| token.text);
        match (&this.kind, &that.kind) {
            (ItemKind::Class, ItemKind::Class) => true,
            (ItemKind::Function(these), ItemKind::Function(those)) => {
                let (is_grid, type_of) = (Parameter::is_grid, Parameter::type_words);
                let same_shape = these.iter().map(is_grid).eq(those.iter().map(is_grid));
                let same_types = these.iter().map(type_of).eq(those.iter().map(type_of));
                // Helpers may be overloads, but two attempts at the method may differ in types.
                same_shape && (same_types || is_entry_name(this.name.text))
            }
            (ItemKind::Statement, ItemKind::Statement) => words(this).eq(words(that)),
            _ => false,
        }
    }

    /// The bytes of the source that `item` takes.
    pub fn span(&self, item: &Item) -> Range<usize> {
        self.tokens[item.tokens.start].start..self.tokens[item.tokens.end - 1].end()
    }

    /// The method that the driver is to call. Among several it prefers one that takes only the
    /// grid, then one in a class `Solution`, and then the last in the file.
    pub fn entry(&self) -> Option<Method<'a>> {
        let entries = self.items.iter().filter_map(|item| Some((item, arguments_if_entry(item)?)));
        let (item, arguments) = entries.max_by_key(|(item, arguments)| {
            (arguments.len() == 1, item.class() == Some("Solution"))
        })?;
        Some(Method { item: item.clone(), arguments })
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.items.iter().any(|item| item.kind == ItemKind::Class && item.name.text == name)
    }

    /// The tokens of `item` that come before its body.
    pub fn header(&self, item: &Item) -> impl Iterator<Item = Token<'a>> {
        self.tokens[item.tokens.clone()].iter().copied().take_while(|token| token.text != "{")
    }

    /// A note that tells the author which attempt is run, if the file holds several.
    pub fn notes_on(&self, Method { item, .. }: &Method) -> Vec<String> {
        let place = item.class().map(|class| format!(" in class {class}")).unwrap_or_default();
        let note = format!(
            "The file holds {} solutions. This is the one{place} at line {}.",
            self.attempts, item.name.line
        );
        if self.attempts > 1 { vec![note] } else { Vec::new() }
    }

    /// Makes the copy note each write to a table as it runs, and with `traces_reads` each read too.
    pub fn add_tracing(&mut self, traces_reads: bool) {
        recording::wrap_subscripts(&self.tokens, traces_reads, &mut self.edits);
    }

    /// The text of the copy, with all its edits made.
    pub fn finished(&self) -> String {
        self.edits.applied_to(self.source) + "\n"
    }
}

/// The solution's method, and how to call it.
pub struct Method<'a> {
    pub item: Item<'a>,
    /// `grid`, `rows`, and `cols` or C's `widths`, in the order in which it takes them.
    pub arguments: Vec<&'static str>,
}

impl Method<'_> {
    /// The call as source text, without its class: `minPoints(grid, rows, cols)`.
    pub fn call(&self) -> String {
        format!("{}({})", self.item.name.text, self.arguments.join(", "))
    }
}

/// The arguments that a driver passes to `item`, such as `["grid", "rows", "cols"]`. `None` unless
/// `item` is the solution's method, with the name and parameters that some judge gives it.
fn arguments_if_entry(item: &Item) -> Option<Vec<&'static str>> {
    let ItemKind::Function(parameters) = &item.kind else { return None };
    let required = parameters.iter().filter(|parameter| !parameter.has_default);
    let is_c = parameters.first().is_some_and(|grid| grid.pointers() == 2);
    const ARRAY: bool = true;
    const SIZE: bool = false;
    let arguments = match required.map(Parameter::is_grid).collect::<Vec<_>>()[..] {
        [ARRAY] => vec!["grid"],
        [ARRAY, SIZE, SIZE] => vec!["grid", "rows", "cols"],
        [ARRAY, SIZE, ARRAY] if is_c && parameters[2].pointers() == 1 => {
            vec!["grid", "rows", "widths"]
        }
        [SIZE, SIZE, ARRAY] => vec!["rows", "cols", "grid"],
        _ => return None,
    };
    // Under LeetCode's name, three arguments are a helper's: the grid and a room.
    let is_helper =
        arguments.len() == 3 && arguments[2] != "widths" && item.name.text.starts_with("calculate");
    (is_entry_name(item.name.text) && !is_helper).then_some(arguments)
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn solution(text: &str) -> Solution {
        Solution { name: "a".into(), path: "/a".into(), text: text.into() }
    }

    #[test]
    fn of_several_attempts_the_last_stays_on_its_own_lines() {
        let attempt = "int memo[9];\nint go(int i) {}\nstruct S {\nint minPoints(V g) {}\n};\n";
        let solution = solution(&attempt.repeat(2));
        let adaptation = Adaptation::of(&solution);
        assert_eq!(
            adaptation.finished(),
            "int memo[9];\n\n\n\n;\n\n".to_owned() + &attempt[13..] + "\n"
        );
        let notes = adaptation.notes_on(&adaptation.entry().unwrap());
        assert_eq!(notes, ["The file holds 2 solutions. This is the one in class S at line 9."]);
    }

    #[test]
    fn a_helper_of_the_same_name_is_no_attempt() {
        let solution = solution(
            "class A { int calculateMinimumHP(int[][] d) {}\n\
             int calculateMinimumHP(int[][] d, int r, int c) {} }",
        );
        let adaptation = Adaptation::of(&solution);
        let entry = adaptation.entry().unwrap();
        assert_eq!((adaptation.notes_on(&entry), entry.item.name.line), (vec![], 1));
    }
}
