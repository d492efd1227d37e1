//! An approach's source code. A trailing `@tag` comment ties a line to the steps that run it.

use super::operand::{self, Operand};
use super::{Code, CodeLine, Content, Language, Mark, Scene, syntax};
use crate::text::Ink;

#[derive(Debug)]
pub struct Listing {
    pub language: Language,
    pub source: &'static str,
}

/// The listing in this file of `assets/listings/`.
macro_rules! listing {
    ($language:ident, $file:expr) => {
        $crate::scene::Listing {
            language: $crate::scene::Language::$language,
            source: include_str!(concat!("../../assets/listings/", $file)),
        }
    };
}

/// The listings with this name, in every language.
macro_rules! listings {
    ($name:literal) => {
        &[
            $crate::scene::listing!(Python, concat!($name, ".py")),
            $crate::scene::listing!(Cpp, concat!($name, ".cpp")),
            $crate::scene::listing!(Java, concat!($name, ".java")),
            $crate::scene::listing!(Rust, concat!($name, ".rs")),
        ]
    };
}
pub(crate) use {listing, listings};

/// The ink for an expression in the listing, such as `dp[r + 1][c]`, so that it matches the cell
/// that it stands for. `None` if that cell is not marked in `scene`.
fn ink_of(operand: Operand, scene: &Scene) -> Option<Ink> {
    let Scene { dungeon, table, .. } = scene;
    let mark_at = |pos| table.mark_at(pos).or(dungeon.mark_at(pos)).map(Mark::ink);
    let marks = || dungeon.marks.iter().chain(&table.marks);
    match operand {
        Operand::Cell => mark_at(scene.focus).filter(|&ink| ink == Ink::Current),
        Operand::After(way) => mark_at(scene.focus.after(way)),
        Operand::Before(way) => mark_at(scene.focus.before(way)?),
        Operand::Best => marks().any(|&(_, mark)| mark == Mark::Winner).then_some(Ink::Winner),
        Operand::Room => match (dungeon.cell)(scene.focus).content {
            Content::Room(value) => Some(Ink::for_room(value)),
            _ => None,
        },
    }
}

impl Listing {
    /// The code pane for `scene`: the lines that the step runs are highlighted, their expressions
    /// take the inks of the cells that they stand for, and values stand beside them.
    pub fn running(&self, scene: &Scene) -> Code {
        // The first and the last lines speak of the whole table, and not of the cell at hand.
        let is_about_a_cell = !scene.code.iter().any(|tag| ["start", "answer"].contains(tag));
        let mut lines = Vec::new();
        for (source, tags) in self.tagged_lines() {
            let is_current = tags.iter().any(|tag| scene.code.contains(tag));
            let mut text = syntax::coloured(source);
            if is_current && is_about_a_cell {
                for (bytes, operand) in operand::find(source) {
                    if let Some(ink) = ink_of(operand, scene) {
                        text = text.with_ink(bytes, ink);
                    }
                }
            }
            let value = scene.values.iter().find(|(tag, _)| tags.contains(tag));
            let values = value.map(|(_, value)| value.clone()).unwrap_or_default();
            lines.push(CodeLine { text, is_current, values });
        }
        Code::new(self.language.title().into(), lines)
    }

    /// Each line's code and its tags, by which a step names it: `x = 1  # @write` gives `x = 1` and
    /// `write`. The enclosing `class Solution` is left out, to save room.
    pub fn tagged_lines(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        let inside_class = self.source.lines().filter_map(|line| line.strip_prefix("    "));
        inside_class.map(|line| match line.split_once(" @") {
            Some((code, tags)) => {
                (code.trim_end_matches(['#', '/', ' ']), tags.split(" @").collect())
            }
            None => (line, Vec::new()),
        })
    }
}
