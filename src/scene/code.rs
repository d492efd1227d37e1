//! The code shown beside the steps. A trailing `@tag` comment ties a line to the steps that run it.

use super::operand::{self, Operand};
use super::{Content, Mark, Scene, syntax};
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};
use crate::text::{Ink, Phrase, harmless};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Language {
    #[default]
    Python,
    #[strum(to_string = "cpp", serialize = "c++")]
    Cpp,
    Java,
    Rust,
}

impl Language {
    pub fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Rust => "Rust",
        }
    }
}

#[derive(Debug)]
pub struct Listing {
    pub language: Language,
    pub source: &'static str,
}

macro_rules! listing {
    ($language:ident, $file:literal) => {
        $crate::scene::Listing {
            language: $crate::scene::Language::$language,
            source: include_str!(concat!("../../assets/listings/", $file)),
        }
    };
}
pub(crate) use listing;

/// Code as the pane shows it at one step.
#[derive(Clone)]
pub struct Code {
    pub title: String,
    pub lines: Vec<CodeLine>,
    /// The index of the line that the user has scrolled to. Otherwise the current one is in view.
    pub scrolled_to: Option<usize>,
}

#[derive(Clone)]
pub struct CodeLine {
    pub text: Phrase,
    pub is_current: bool,
    /// What the line has just worked out, such as `best = 1`.
    pub values: Phrase,
}

impl Code {
    /// Anyone's `source`, in any language, with no line current.
    pub fn from_source(title: &str, source: &str) -> Self {
        let line = |line: &str| CodeLine {
            text: syntax::coloured(&harmless(&line.replace('\t', "    "))),
            is_current: false,
            values: Phrase::default(),
        };
        Self {
            title: harmless(title),
            lines: source.lines().map(line).collect(),
            scrolled_to: None,
        }
    }

    /// Makes the line with this number, counted from 1, a current one.
    pub fn point_at(&mut self, number: usize, values: Phrase) {
        if let Some(line) = number.checked_sub(1).and_then(|index| self.lines.get_mut(index)) {
            (line.is_current, line.values) = (true, values);
        }
    }
}

/// The ink that `operand` has on the boards, if it is marked there.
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
    /// The listing as it runs in `scene`: each expression of the current lines in the ink of its
    /// cell, and values beside the lines. The class round it is left out, to save room.
    pub fn running(&self, scene: &Scene) -> Code {
        // The first and the last lines speak of the whole table, and not of the cell at hand.
        let is_about_a_cell = !scene.code.iter().any(|tag| ["start", "answer"].contains(tag));
        let line = |(source, tags): (&str, Vec<&str>)| {
            let source = source.strip_prefix("    ")?;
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
            Some(CodeLine { text, is_current, values })
        };
        let lines = self.tagged_lines().filter_map(line).collect();
        Code { title: self.language.title().into(), lines, scrolled_to: None }
    }

    /// Each line without its tags, and those tags.
    fn tagged_lines(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        self.source.lines().map(|line| match line.split_once(" @") {
            Some((code, tags)) => {
                (code.trim_end_matches(['#', '/', ' ']), tags.split(" @").collect())
            }
            None => (line, Vec::new()),
        })
    }
}
