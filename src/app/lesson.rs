//! The pages of `assets/lesson.md`, each of which sets up a real view.

use crate::named::Named;

use super::ModeName;
use crate::approach::{self, Approach, Solved, TABLE};
use crate::dungeon::examples::{self, Example};
use crate::dungeon::{Dungeon, Pos};
use crate::text::{Ink, Phrase};

const SOURCE: &str = include_str!("../../assets/lesson.md");

#[derive(Clone)]
pub struct Page {
    /// From 0.
    pub index: usize,
    pub title: &'static str,
    pub example: &'static Example,
    pub approach: &'static Approach,
    pub mode: ModeName,
    pub step: usize,
    pub text: Phrase,
}

fn sections() -> impl Iterator<Item = &'static str> {
    SOURCE.split("\n## ").skip(1)
}

impl Page {
    pub fn count() -> usize {
        sections().count()
    }

    pub fn at(index: usize) -> Option<Self> {
        let mut lines = sections().nth(index)?.lines();
        let (title, view) = (lines.next()?, lines.next()?);
        let setting = |name: &str| {
            view.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
        };
        let example = setting("example").map_or(Some(examples::classic()), examples::named)?;
        let step = match setting("step") {
            Some("last") => usize::MAX,
            step => step.unwrap_or("0").parse().ok()?,
        };
        let body = computed(&lines.collect::<Vec<_>>().join(" "), &Solved::new(example.dungeon()))?;
        let inks = [Ink::Plain, Ink::Key].into_iter().cycle();
        Some(Self {
            index,
            title,
            example,
            approach: setting("approach").map_or(Some(&TABLE), approach::named)?,
            mode: ModeName::named(setting("mode").unwrap_or("watch"))?,
            step,
            text: Phrase(inks.zip(body.trim().split('`').map(String::from)).collect()),
        })
    }
}

/// Replaces each `{...}` with its value on the page's dungeon.
fn computed(body: &str, solved: &Solved) -> Option<String> {
    let mut pieces = body.split('{');
    pieces.next().map(String::from).and_then(|start| {
        pieces.try_fold(start, |done, piece| {
            let (query, rest) = piece.split_once('}')?;
            Some(done + &value_of(query, solved)? + rest)
        })
    })
}

fn value_of(query: &str, solved: &Solved) -> Option<String> {
    let work = |name, dungeon: &Dungeon| {
        Some(
            (approach::named(name)?.run)(dungeon)
                .map_or_else(|declined| declined.work, |outcome| outcome.cost.work_done()),
        )
    };
    let cell = |text: &str| text.parse::<Pos>().ok().filter(|&pos| solved.size().contains(pos));
    Some(match *query.split(' ').collect::<Vec<_>>() {
        ["answer", name] => approach::named(name)?.answer(&solved.dungeon)?.to_string(),
        ["work", name] => work(name, &solved.dungeon)?,
        ["work", name, size] => work(name, &Dungeon::filled(size.parse().ok()?, 0))?,
        ["dp", pos] => solved.table[cell(pos)?].to_string(),
        ["room", pos] => solved.dungeon.room(cell(pos)?).abs().to_string(),
        ["unclamped", pos] => solved.formula(cell(pos)?).unclamped().to_string(),
        ["critical"] => solved.path.critical_room()?.to_string(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_read_and_computed() {
        assert!(Page::count() > 10 && (0..Page::count()).all(|index| Page::at(index).is_some()));
    }

    /// Only the rules' own 0 and 1, and the sizes that the text asks about, are written out.
    #[test]
    fn no_result_is_typed_into_the_text() {
        for section in sections() {
            let body = section.lines().skip(2).collect::<Vec<_>>().join(" ");
            let prose: String = body.split(['{', '}']).step_by(2).collect();
            for number in prose
                .split(|c: char| !c.is_ascii_digit() && c != '×')
                .filter(|word| !word.is_empty())
            {
                assert!(
                    ["0", "1"].contains(&number)
                        || body.contains(&format!("{}}}", number.replace('×', "x"))),
                    "{number}"
                );
            }
        }
    }
}
