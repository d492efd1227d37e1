//! A page's text, as blocks that the terminal and the web page each set in their own way.

use std::fmt::{self, Display};

pub use pulldown_cmark::Alignment;

use super::details::Details;
use super::maths::Maths;
use crate::named::Named;
use crate::scene::{Language, syntax};
use crate::text::{Ink, Phrase, harmless, phrase};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(RichText),
    Heading(RichText),
    List {
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Details(Details),
    /// The same code in one language or several, of which the reader sees one.
    Code(Vec<Snippet>),
    /// The first row is the header.
    Table {
        alignments: Vec<Alignment>,
        rows: Vec<Vec<RichText>>,
    },
    Maths(Maths),
    Rule,
}

impl Block {
    pub fn paragraph(text: Phrase) -> Self {
        Self::Paragraph(text.into())
    }

    /// `blocks`, with `lead` at the start of their first line.
    pub(super) fn led_by(lead: Phrase, mut blocks: Vec<Self>) -> Vec<Self> {
        match blocks.first_mut() {
            Some(Self::Paragraph(text)) => {
                text.0 = [RichText::from(lead).0, text.0.clone()].concat()
            }
            _ => blocks.insert(0, Self::paragraph(lead)),
        }
        blocks
    }

    /// Its text alone, for a place that has no room to set it properly.
    pub fn phrases(&self) -> Vec<Phrase> {
        match self {
            Self::Paragraph(text) | Self::Heading(text) => vec![text.into()],
            Self::List { items, .. } => items.iter().flatten().flat_map(Self::phrases).collect(),
            Self::Quote(blocks) => blocks.iter().flat_map(Self::phrases).collect(),
            Self::Details(Details { summary, body, .. }) => {
                [summary.into()].into_iter().chain(body.iter().flat_map(Self::phrases)).collect()
            }
            Self::Code(snippets) => snippets[0].lines.clone(),
            Self::Table { rows, .. } => rows.iter().flatten().map(Phrase::from).collect(),
            Self::Maths(maths) => {
                let lines = maths.rows.iter().flat_map(|row| {
                    [row.lead.clone()].into_iter().chain(row.array.iter().map(|it| it.join("  ")))
                });
                lines.map(Phrase::from).collect()
            }
            Self::Rule => Vec::new(),
        }
    }
}

/// Running text. A terminal shows it as a [`Phrase`]; a web page can do more.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Words(Ink, String),
    Maths(Ink, Maths),
    Link { label: RichText, address: String },
}

impl RichText {
    pub(super) fn push(&mut self, ink: Ink, words: &str) {
        match self.0.last_mut() {
            Some(Span::Words(last_ink, last)) if *last_ink == ink => *last += &harmless(words),
            _ => self.0.push(Span::Words(ink, harmless(words))),
        }
    }

    /// Adds `more`, after a space if there is text already.
    pub(super) fn append(&mut self, more: Self) {
        if !self.is_empty() {
            self.push(Ink::Plain, " ");
        }
        self.0.extend(more.0);
    }

    /// The text without spaces at either end, such as those that stood beside a tag.
    pub(super) fn trimmed(mut self) -> Self {
        for span in &mut self.0 {
            let Span::Words(_, words) = span else { break };
            *words = words.trim_start_matches(' ').into();
            if !words.is_empty() {
                break;
            }
        }
        for span in self.0.iter_mut().rev() {
            let Span::Words(_, words) = span else { break };
            words.truncate(words.trim_end_matches(' ').len());
            if !words.is_empty() {
                break;
            }
        }
        self.0.retain(|span| !matches!(span, Span::Words(_, words) if words.is_empty()));
        self
    }

    /// The text cut after `count` characters, not counting spaces, formulas or links.
    pub fn first_letters(&self, count: usize) -> Self {
        let mut start = Self::default();
        let mut wanted = count;
        for span in &self.0 {
            let Span::Words(ink, words) = span else {
                start.0.push(span.clone());
                continue;
            };
            let letters = words.char_indices().filter(|&(_, letter)| letter != ' ');
            if let Some((end, _)) = letters.clone().nth(wanted) {
                start.0.push(Span::Words(*ink, words[..end].into()));
                break;
            }
            wanted -= letters.count();
            start.0.push(span.clone());
        }
        start
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<&Span> for Phrase {
    fn from(span: &Span) -> Self {
        match span {
            Span::Words(ink, words) => ink.of(words),
            Span::Maths(ink, maths) => ink.of(&maths.line),
            Span::Link { label, address } => {
                let is_its_own_label = address.trim_start_matches("mailto:") == label.to_string();
                let is_to_a_heading = address.starts_with('#');
                if is_its_own_label || is_to_a_heading {
                    label.into()
                } else {
                    phrase![label, Ink::Muted.of(format!(" ({address})"))]
                }
            }
        }
    }
}

impl From<&RichText> for Phrase {
    fn from(text: &RichText) -> Self {
        Self(text.0.iter().flat_map(|span| Self::from(span).0).collect())
    }
}

impl From<RichText> for Phrase {
    fn from(text: RichText) -> Self {
        Self::from(&text)
    }
}

impl From<Phrase> for RichText {
    fn from(phrase: Phrase) -> Self {
        Self(phrase.0.into_iter().map(|(ink, words)| Span::Words(ink, words)).collect())
    }
}

impl Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Phrase::from(self).fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    pub language: Option<Language>,
    pub lines: Vec<Phrase>,
}

impl Snippet {
    /// The one in `language`, or else the first.
    pub fn choose(snippets: &[Self], language: Language) -> &Self {
        snippets.iter().find(|snippet| snippet.language == Some(language)).unwrap_or(&snippets[0])
    }

    /// `code` from a block whose fence has this `label`, such as `python`. A program is coloured.
    pub(super) fn new(label: &str, code: &str) -> Self {
        let is_program = !matches!(label, "" | "text" | "console" | "sh" | "markdown");
        let line = |line: &str| {
            let line = harmless(&line.replace('\t', "    "));
            if is_program { syntax::coloured(&line) } else { Ink::Code.of(line) }
        };
        Self { language: Language::named(label), lines: code.lines().map(line).collect() }
    }

    /// Whether it can join `others` in one listing, by being in a language that they are not.
    pub(super) fn is_alternative_to(&self, others: &[Self]) -> bool {
        let differs = |other: &Self| other.language.is_some() && other.language != self.language;
        self.language.is_some() && others.iter().all(differs)
    }
}
