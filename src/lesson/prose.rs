//! A page's text, as blocks that the terminal and the web page each set in their own way.

use pulldown_cmark::{Event, LinkType, Tag};
use unicode_width::UnicodeWidthChar;

use super::facts;
use super::tree::Node;
use crate::dungeon::read::Fault;
use crate::named::Named;
use crate::scene::{Language, syntax};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, harmless};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(Phrase),
    Heading(Phrase),
    List {
        first_number: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    /// The same code in one language or several, of which the reader sees one.
    Code(Vec<Snippet>),
    /// The first row is the header.
    Table(Vec<Vec<Phrase>>),
    Rule,
}

impl Block {
    pub fn paragraph(text: Phrase) -> Self {
        Self::Paragraph(text)
    }

    /// Its text alone, for a place that has no room to set it properly.
    pub fn phrases(&self) -> Vec<Phrase> {
        match self {
            Self::Paragraph(text) | Self::Heading(text) => vec![text.clone()],
            Self::List { items, .. } => items.iter().flatten().flat_map(Self::phrases).collect(),
            Self::Quote(blocks) => blocks.iter().flat_map(Self::phrases).collect(),
            Self::Code(snippets) => snippets[0].lines.clone(),
            Self::Table(rows) => rows.concat(),
            Self::Rule => Vec::new(),
        }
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

    fn of(node: &Node) -> Self {
        let label = node.fence_label().unwrap_or_default();
        let is_program = !matches!(label.as_str(), "" | "text" | "console" | "sh" | "markdown");
        let line = |line: &str| {
            let line = harmless(&line.replace('\t', "    "));
            if is_program { syntax::coloured(&line) } else { Ink::Code.of(line) }
        };
        Self {
            language: Language::named(&label),
            lines: node.literal().lines().map(line).collect(),
        }
    }

    fn is_alternative_to(&self, others: &[Self]) -> bool {
        let differs = |other: &Self| other.language.is_some() && other.language != self.language;
        self.language.is_some() && others.iter().all(differs)
    }
}

/// Turns nodes into blocks, for a page that is about `solved`.
#[derive(Clone, Copy)]
pub(super) struct Typesetter<'a> {
    pub source: &'a str,
    pub solved: &'a Solved,
}

impl Typesetter<'_> {
    pub fn blocks(self, nodes: &[Node]) -> Result<Vec<Block>, Fault> {
        let mut blocks = Vec::new();
        // The items of a tight list hold their text with no paragraph round it.
        for run in nodes.chunk_by(|before, after| before.is_inline() && after.is_inline()) {
            let node = &run[0];
            match node.tag() {
                _ if node.is_inline() => blocks.extend(self.paragraphs(run)?),
                Some(Tag::Paragraph) => blocks.extend(self.paragraphs(&node.children)?),
                Some(Tag::Heading { .. }) => {
                    blocks.push(Block::Heading(self.phrase(&node.children)?))
                }
                Some(Tag::BlockQuote(_)) => blocks.push(Block::Quote(self.blocks(&node.children)?)),
                Some(&Tag::List(first_number)) => {
                    let items = node.children.iter().map(|item| self.blocks(&item.children));
                    blocks.push(Block::List {
                        first_number,
                        items: items.collect::<Result<_, _>>()?,
                    });
                }
                Some(Tag::Table(_)) => {
                    let cells = |row: &Node| {
                        row.children.iter().map(|cell| self.phrase(&cell.children)).collect()
                    };
                    let rows = node.children.iter().map(cells);
                    blocks.push(Block::Table(rows.collect::<Result<_, _>>()?));
                }
                Some(_) if node.fence_label().as_deref() == Some("dungeon") => {
                    let cause = "a dungeon belongs under a page's ## heading, outside any list or quotation";
                    return Err(node.fault(cause));
                }
                Some(_) => match (Snippet::of(node), blocks.last_mut()) {
                    (snippet, Some(Block::Code(others))) if snippet.is_alternative_to(others) => {
                        others.push(snippet)
                    }
                    (snippet, _) => blocks.push(Block::Code(vec![snippet])),
                },
                None => blocks.push(Block::Rule),
            }
        }
        Ok(blocks)
    }

    /// A forced line break starts a new paragraph.
    fn paragraphs(self, nodes: &[Node]) -> Result<Vec<Block>, Fault> {
        let is_failed_heading = |node: &&Node| {
            self.source[node.span.start..].starts_with("##") && self.starts_line(node)
        };
        if let Some(node) = nodes.iter().find(is_failed_heading) {
            return Err(node.fault("a heading needs a space after its ##"));
        }
        let lines = nodes.split(|node| node.event == Event::HardBreak);
        lines.map(|line| self.phrase(line).map(Block::Paragraph)).collect()
    }

    fn starts_line(self, node: &Node) -> bool {
        node.span.start == 0 || self.source[..node.span.start].ends_with('\n')
    }

    pub fn phrase(self, nodes: &[Node]) -> Result<Phrase, Fault> {
        let mut line = Line::default();
        self.write(nodes, Ink::Plain, &mut line)?;
        match line.query {
            Some((start, _)) => {
                Err(Fault::at(start, "this { is not closed; write \\{ for a brace"))
            }
            None => Ok(line.phrase),
        }
    }

    fn write(self, nodes: &[Node], ink: Ink, line: &mut Line) -> Result<(), Fault> {
        for node in nodes {
            match &node.event {
                Event::Text(text) => self.write_text(text, node.span.start, ink, line)?,
                Event::Code(code) => line.push(Ink::Code, code),
                // `vector<int>` is far likelier here than a tag.
                Event::InlineHtml(text) => line.push(ink, &text.replace('\n', " ")),
                Event::SoftBreak if self.is_within_wide_script(node) => {}
                Event::SoftBreak | Event::HardBreak => line.push(ink, " "),
                Event::TaskListMarker(_) => {
                    let cause =
                        "a question's answers are a list of their own, each with [ ] or [x]";
                    return Err(node.fault(cause));
                }
                Event::Start(Tag::Emphasis) => self.write(&node.children, Ink::Emphasis, line)?,
                Event::Start(Tag::Strong) => self.write(&node.children, Ink::Strong, line)?,
                Event::Start(
                    Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. },
                ) => {
                    self.write(&node.children, ink, line)?;
                    if !matches!(link_type, LinkType::Autolink | LinkType::Email) {
                        line.push(Ink::Muted, &format!(" ({dest_url})"));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Chinese and Japanese have no spaces, so a line break in them stands for none.
    fn is_within_wide_script(self, line_break: &Node) -> bool {
        let before = self.source[..line_break.span.start].chars().next_back();
        let after = self.source[line_break.span.end..].trim_start().chars().next();
        let is_hangul = |c: char| ('가'..='힣').contains(&c);
        [before, after].iter().all(|c| c.is_some_and(|c| c.width() == Some(2) && !is_hangul(c)))
    }

    /// Writes `text`, which stands at `start`, with the value of each `{query}` in its place.
    fn write_text(self, text: &str, start: usize, ink: Ink, line: &mut Line) -> Result<(), Fault> {
        for (offset, c) in text.char_indices() {
            // The parser starts a new piece of text at an escaped character.
            let is_escaped = offset == 0 && self.source[..start].ends_with('\\');
            let opens_query = c == '{'
                && !is_escaped
                && text[offset + 1..].trim_start().starts_with(|c: char| c.is_ascii_alphabetic());
            match line.query.take_if(|_| c == '}') {
                Some((at, query)) => {
                    let value = facts::value_of(&query, self.solved);
                    line.push(ink, &value.map_err(|cause| Fault::at(at, cause))?);
                }
                None if opens_query && line.query.is_none() => {
                    line.query = Some((start, String::new()))
                }
                None => line.push(ink, c.encode_utf8(&mut [0; 4])),
            }
        }
        Ok(())
    }
}

/// A phrase as it is being written.
#[derive(Default)]
struct Line {
    phrase: Phrase,
    /// Where a brace was opened, and the text since.
    query: Option<(usize, String)>,
}

impl Line {
    fn push(&mut self, ink: Ink, text: &str) {
        let text = harmless(text);
        match (&mut self.query, self.phrase.0.last_mut()) {
            (Some((_, query)), _) => query.push_str(&text),
            (None, Some((last_ink, last))) if *last_ink == ink => last.push_str(&text),
            (None, _) => self.phrase.0.push((ink, text)),
        }
    }
}
