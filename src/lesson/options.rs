//! A page's `>` line: the command line's options, and a few that only a page has.

use pulldown_cmark::{Event, Tag};

use super::node::Node;
use super::staging::{Staging, Subject};
use crate::dungeon::Dungeon;
use crate::dungeon::read::{Choices, FirstLine};
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::origin::Origin;
use crate::text::{excerpt, is_near};
use crate::view::{View, read_step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Hidden {
    Table,
    /// The code goes with it, since that would give it away.
    Formula,
    Narration,
}

#[derive(Default)]
pub struct OptionsLine {
    /// Where they stand in the file.
    pub line: usize,
    pub view: View,
    pub last_step: Option<usize>,
    pub hidden: Vec<Hidden>,
    pub staging: Staging,
    pub choices: Choices,
    pub mistakes: Vec<String>,
    /// Whether one of the mistakes leaves it open which dungeon was meant.
    pub has_unknown_dungeon: bool,
}

type Pair<'a> = (&'a str, Option<&'a str>);

/// `step=4`, `step = 4`, `--step 4` and `step: 4` are all the same.
struct Word {
    name: String,
    value: Option<String>,
    /// Whether it is written as `name=value` or `--name`, which no sentence would have.
    has_option_syntax: bool,
}

impl OptionsLine {
    /// Removes the quotations that read as options from a page's `body`, and reads each.
    pub fn take_all(body: &mut Vec<Node>, source: &str) -> Vec<Self> {
        let mut found = Vec::new();
        for (index, node) in std::mem::take(body).into_iter().enumerate() {
            let quoted = quoted_lines(&node, source);
            let words = words_of(&quoted.replace('>', " "));
            if !(node.is_quote() && are_options(&words, index == 0)) {
                body.push(node);
                continue;
            }
            // Markdown counts text that follows with no empty line as more of the quotation.
            let inline = node.children.iter().flat_map(|paragraph| &paragraph.children);
            let text = inline.filter(|it| it.span.start >= node.span.start + quoted.len());
            let paragraph = node.recast(Event::Start(Tag::Paragraph), text.cloned().collect());
            if !paragraph.is_blank() {
                body.push(paragraph);
            }
            found.push(Self::read(&words, node.line));
        }
        found
    }

    /// The options that `words` set, with every mistake in them. `line` is where they stand.
    fn read(words: &[Word], line: usize) -> Self {
        let mut options = Self { line, ..Self::default() };
        let mut pairs = Vec::new();
        for word in words {
            if let Err(cause) = options.set(word, &mut pairs) {
                options.mistakes.push(cause);
            }
        }
        match View::from_pairs(pairs.iter().copied()) {
            Ok(view) => options.view = view,
            Err(_) => options.find_mistakes(pairs),
        }
        let names_dungeon =
            |word: &Word| matches!(word.intended_option(), Some("example" | "random"));
        options.has_unknown_dungeon =
            !options.mistakes.is_empty() && words.iter().any(names_dungeon);
        options
    }

    /// Finds every mistake among the view's options, by trying them one after another.
    fn find_mistakes(&mut self, pairs: Vec<Pair>) {
        // Options such as `seed` need a `random`. The page's own may be wrong, so it is tried
        // alone, and a valid one stands in for it beside the others.
        let (random, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|it| it.0 == "random");
        self.mistakes.extend(View::from_pairs(random.iter().copied()).err());
        let mut valid = Vec::new();
        if !random.is_empty() {
            valid.push(("random", Some("1x1")));
        }
        for pair in others {
            match View::from_pairs(valid.iter().copied().chain([pair])) {
                Ok(_) => valid.push(pair),
                Err(cause) => self.mistakes.push(cause),
            }
        }
    }

    /// Takes in `word` if only a page has that option. Any other is added to `pairs`, for the view.
    fn set<'a>(&mut self, word: &'a Word, pairs: &mut Vec<Pair<'a>>) -> Result<(), String> {
        let name = word.name.as_str();
        let value = word.value.as_deref();
        let text = value.unwrap_or_default();
        let wrong = |wanted: &str| format!("{name}={}: give {wanted}", excerpt(text, 30));
        match (name, text.split_once("..")) {
            ("step", Some((first, last))) => {
                let last =
                    read_step(last).map_err(|_| wrong("two steps, as in 1..4 or 1..last"))?;
                pairs.push((name, Some(first)));
                self.last_step = Some(last);
            }
            ("hide", _) => {
                let named: Option<Vec<_>> = text.split(',').map(Hidden::named).collect();
                self.hidden.extend(named.ok_or(wrong("any of table,formula,narration"))?);
            }
            ("case", _) => {
                let case = text.parse().ok().filter(|&case| case > 0);
                self.choices.case = Some(case.ok_or(wrong("a number from 1"))?);
            }
            ("first-line", _) => {
                let is = FirstLine::named(text).ok_or(wrong("size, rooms or labels"))?;
                self.choices.first_line = Some(is);
            }
            ("border", _) if value.is_some() => {
                return Err(format!("border={text}: write only border"));
            }
            ("border", _) => self.staging.has_border = true,
            ("ask", _) if text == "border" => {
                self.staging = Staging { subject: Some(Subject::Border), has_border: true }
            }
            ("ask", _) => {
                let usage = "ask takes a cell, as in ask=1,2, or else ask=border";
                self.staging.subject = Some(Subject::Cell(text.parse().map_err(|_| usage)?));
            }
            _ => match word.intended_option() {
                Some(meant) if meant == name => pairs.push((name, value)),
                Some(meant) => {
                    // A misspelt `random` still counts, or its `seed` would be a mistake too.
                    if meant == "random" {
                        pairs.push((meant, value));
                    }
                    return Err(format!("there is no option {name}; did you mean {meant}?"));
                }
                None => {
                    let known = option_names().collect::<Vec<_>>().join(", ");
                    let name = excerpt(name, 30);
                    return Err(format!("there is no option {name}; there are {known}"));
                }
            },
        }
        Ok(())
    }
}

impl Word {
    /// The option that it names, or misses by a letter.
    fn intended_option(&self) -> Option<&'static str> {
        // A shorter word is within a letter of too many others.
        let may_be_misspelt = self.name.len() > 3;
        let near = || option_names().find(|known| may_be_misspelt && is_near(&self.name, known));
        option_names().find(|&known| known == self.name).or_else(near)
    }

    /// Whether it could be an option, rightly spelt or not. `n=3` is too short to be one.
    fn is_like_an_option(&self) -> bool {
        let is_lower_case = self.name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        if !is_lower_case {
            return false;
        }
        if self.has_option_syntax {
            return self.name.len() > 2;
        }
        match self.intended_option() {
            // A short name must be exact: `need = 5` is no misspelling of `seed`.
            Some(name) if self.value.is_some() => name == self.name || name.len() > 4,
            Some(name) => is_switch(name),
            None => false,
        }
    }
}

/// The lines at the start of `node` that have a `>`.
fn quoted_lines(node: &Node, source: &str) -> String {
    let lines = source[node.span.clone()].split_inclusive('\n');
    lines.take_while(|line| line.trim_start().starts_with('>')).collect()
}

/// Whether `node` is a page's `>` line beyond doubt, as `> step=3` is and `> split` is not.
pub(super) fn is_options_line(node: &Node, source: &str) -> bool {
    node.is_quote() && starts_with_option(&words_of(&quoted_lines(node, source).replace('>', " ")))
}

fn starts_with_option(words: &[Word]) -> bool {
    words.first().is_some_and(|word| word.has_option_syntax && word.intended_option().is_some())
}

/// Whether the `words` of a quotation are meant as a page's options, rightly spelt or not. Forms
/// that could be prose, such as `split` or `step: 4`, may come first only if the quotation
/// `opens_page`.
fn are_options(words: &[Word], opens_page: bool) -> bool {
    let may_be_loose = opens_page || words.first().is_some_and(|word| word.has_option_syntax);
    starts_with_option(words) || (may_be_loose && words.iter().all(Word::is_like_an_option))
}

/// The name of every option that a page's `>` line may have.
fn option_names() -> impl Iterator<Item = &'static str> {
    View::option_names().chain(["hide", "case", "first-line", "ask", "border"])
}

/// Whether the option `name` takes no value.
fn is_switch(name: &str) -> bool {
    View::is_switch(name) || name == "border"
}

/// The options on a page's `>` line, each as a name and perhaps a value. `step=4`, `step = 4`,
/// `--step 4` and `step: 4` all give the same two.
fn words_of(line: &str) -> Vec<Word> {
    // People put spaces round signs.
    let mut line = line.split_whitespace().collect::<Vec<_>>().join(" ").replace('…', "..");
    for sign in [",", ".."] {
        line = line.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
    }
    // An `=` with a space beside it could be prose, so it counts only as much as a colon.
    line = line.replace(" =", ":").replace("= ", ": ");
    let mut words = Vec::new();
    let mut rest = line.split_whitespace().peekable();
    while let Some(word) = rest.next() {
        let bare = word.trim_start_matches("--");
        let (name, value) = bare.split_once(['=', ':']).unwrap_or((bare, ""));
        let has_separator = name != bare;
        let needs_value = option_names().any(|it| it == name) && !is_switch(name);
        let awaits_value = has_separator || needs_value;
        let is_value = |next: &&str| awaits_value && !next.starts_with("--") && !next.contains('=');
        let value = if value.is_empty() { rest.next_if(is_value) } else { Some(value) };
        let has_option_syntax = word.starts_with("--") || bare.contains('=');
        words.push(Word { name: name.into(), value: value.map(String::from), has_option_syntax });
    }
    words
}

/// The Markdown of a page that shows `view`. The dungeon is written out unless the view names it.
pub fn page_for(title: &str, view: &View, hidden: &[Hidden], dungeon: &Dungeon) -> String {
    let word = |(name, value): (&str, Option<String>)| match value {
        Some(value) => format!("{name}={value}"),
        None => name.into(),
    };
    // A page with no `>` line at all could be taken for text alone.
    let view = View { step: view.step.or(Some(0)), ..view.clone() };
    let mut words: Vec<_> = view.pairs().into_iter().map(word).collect();
    if !hidden.is_empty() {
        let names: Vec<_> = hidden.iter().map(|hidden| hidden.name()).collect();
        words.push(format!("hide={}", names.join(",")));
    }
    let mut page = format!("## {title}\n> {}\n", words.join(" "));
    if !matches!(view.origin, Some(Origin::Example(_) | Origin::Random(_))) {
        let rows: Vec<_> = dungeon.rows().map(|row| format!("{row:?}")).collect();
        page += &format!("\n```dungeon\n[{}]\n```\n", rows.join(",\n "));
    }
    page
}
