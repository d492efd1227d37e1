//! A page's `>` line: the command line's options, and a few that only a page has.

use super::staging::Staging;
use crate::dungeon::read::{Choices, FirstLine};
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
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
pub struct PageOptions {
    pub view: View,
    pub last_step: Option<usize>,
    pub hidden: Vec<Hidden>,
    pub staging: Staging,
    pub choices: Choices,
    pub slips: Vec<String>,
    /// One of the slips leaves it open which dungeon was meant.
    pub has_lost_dungeon: bool,
}

type Pair<'a> = (&'a str, Option<&'a str>);

/// `step=4`, `step = 4`, `--step 4` and `step: 4` are all the same.
struct Word {
    name: String,
    value: Option<String>,
    /// It is written as no sentence is: `name=value` or `--name`.
    is_marked: bool,
}

impl PageOptions {
    /// Whether a quotation is meant as options, rightly spelt or not. Only one that opens its page
    /// may be written loosely.
    pub fn are_meant_by(line: &str, opens_page: bool) -> bool {
        let words = words_of(line);
        let starts_well = words.first().is_some_and(|it| it.is_marked && it.meant().is_some());
        let may_be_loose = opens_page || words.first().is_some_and(|word| word.is_marked);
        starts_well || (may_be_loose && words.iter().all(Word::is_like_an_option))
    }

    pub fn read(line: &str) -> Self {
        let words = words_of(line);
        let mut options = Self::default();
        let mut pairs = Vec::new();
        for word in &words {
            if let Err(cause) = options.take(word, &mut pairs) {
                options.slips.push(cause);
            }
        }
        match View::from_pairs(pairs.iter().copied()) {
            Ok(view) => options.view = view,
            Err(_) => options.sift(pairs),
        }
        let names_dungeon = |word: &Word| matches!(word.meant(), Some("example" | "random"));
        options.has_lost_dungeon = !options.slips.is_empty() && words.iter().any(names_dungeon);
        options
    }

    /// Finds every slip among the view's options, by trying them one after another.
    fn sift(&mut self, pairs: Vec<Pair>) {
        // Several options need a `random`, so a sound one stands in for the page's.
        let (random, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|it| it.0 == "random");
        self.slips.extend(View::from_pairs(random.iter().copied()).err());
        let mut sound = Vec::from_iter(random.first().map(|_| ("random", Some("1x1"))));
        for pair in others {
            match View::from_pairs(sound.iter().copied().chain([pair])) {
                Ok(_) => sound.push(pair),
                Err(cause) => self.slips.push(cause),
            }
        }
    }

    /// The view's own options are put by in `pairs`.
    fn take<'a>(&mut self, word: &'a Word, pairs: &mut Vec<Pair<'a>>) -> Result<(), String> {
        let (name, value) = (word.name.as_str(), word.value.as_deref());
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
            _ if Staging::OPTIONS.contains(&name) => self.staging.read(name, value)?,
            _ => match word.meant() {
                Some(meant) if meant == name => pairs.push((name, value)),
                Some(meant) => {
                    // Or else its `seed` would be a slip too.
                    pairs.extend((meant == "random").then_some((meant, value)));
                    return Err(format!("there is no option {name}; did you mean {meant}?"));
                }
                None => {
                    let known = names().collect::<Vec<_>>().join(", ");
                    return Err(format!(
                        "there is no option {}; there are {known}",
                        excerpt(name, 30)
                    ));
                }
            },
        }
        Ok(())
    }
}

impl Word {
    /// The option that it names, or misses by a letter.
    fn meant(&self) -> Option<&'static str> {
        let near = || names().find(|known| self.name.len() > 3 && is_near(&self.name, known));
        names().find(|&known| known == self.name).or_else(near)
    }

    fn is_like_an_option(&self) -> bool {
        let is_lower_case = self.name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        is_lower_case
            && match self.meant() {
                _ if self.is_marked => self.name.len() > 2,
                // `need = 5` is no slip for `seed`.
                Some(name) if self.value.is_some() => name == self.name || name.len() > 4,
                Some(name) => is_switch(name),
                None => false,
            }
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    View::option_names()
        .chain(["hide", "case", "first-line"])
        .chain(Staging::OPTIONS.iter().copied())
}

fn is_switch(name: &str) -> bool {
    View::is_switch(name) || name == "border"
}

fn words_of(line: &str) -> Vec<Word> {
    // People put spaces round signs.
    let mut line = line.split_whitespace().collect::<Vec<_>>().join(" ").replace('…', "..");
    for sign in [",", ".."] {
        line = line.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
    }
    line = line.replace(" =", ":").replace("= ", ": ");
    let mut words = Vec::new();
    let mut rest = line.split_whitespace().peekable();
    while let Some(word) = rest.next() {
        let bare = word.trim_start_matches("--");
        let (name, value) = bare.split_once(['=', ':']).unwrap_or((bare, ""));
        let awaits_value = name != bare || (names().any(|it| it == name) && !is_switch(name));
        let is_value = |next: &&str| awaits_value && !next.starts_with("--") && !next.contains('=');
        let value = if value.is_empty() { rest.next_if(is_value) } else { Some(value) };
        let is_marked = bare != word || bare.contains('=');
        words.push(Word { name: name.into(), value: value.map(String::from), is_marked });
    }
    words
}
