//! A lesson: a Markdown file whose pages each set up a view. `docs/teaching.md` has the format.
//!
//! The whole file is read, checked and computed before its first page is shown, so that no slip
//! waits to be found in front of a class.

pub mod built_in;
mod facts;
mod prose;
mod question;
mod setup;
mod staging;
#[cfg(test)]
mod tests;
mod tree;
pub mod wrong_line;

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, ensure};
use pulldown_cmark::HeadingLevel;

use crate::dungeon::read::{Fault, line_number};
use crate::system::files::shown;
use crate::text::harmless;
use prose::Typesetter;
pub use prose::{Block, Snippet};
pub use question::{Question, QuestionKind};
use setup::PageDungeon;
pub use setup::{Hidden, Setup, page_for};
use tree::Node;

pub const BUILT_IN: &str = include_str!("../../assets/lesson.md");
const MAX_BYTES: u64 = 16 << 20;

pub struct Lesson {
    pub title: String,
    /// The text before the first page, which goes with the contents.
    pub intro: Vec<Block>,
    /// Never empty.
    pub pages: Vec<Page>,
}

pub struct Page {
    pub title: String,
    /// The title, with a number if an earlier page has it too.
    pub name: String,
    /// The part of the lesson that starts with this page.
    pub part: Option<String>,
    pub setup: Setup,
    pub prose: Vec<Block>,
    pub question: Option<Question>,
}

impl Page {
    pub fn is_only_text(&self) -> bool {
        self.setup.is_only_text
    }

    /// Whether the reader acts on the boards, as in a quiz.
    pub fn needs_app(&self) -> bool {
        self.setup.takes_typing()
    }

    /// Whether it decides what may be seen, and so keeps the reader to its own steps.
    pub fn is_guided(&self) -> bool {
        let Setup { first, last, hidden, is_only_text, .. } = &self.setup;
        first != last || !hidden.is_empty() || *is_only_text || self.question.is_some()
    }
}

/// Why a lesson was refused.
#[derive(Debug)]
pub struct LessonError {
    file: String,
    line: usize,
    cause: String,
}

impl Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause: Vec<_> = self.cause.lines().map(harmless).collect();
        write!(f, "{}: line {}: {}", self.file, self.line, cause.join("\n"))
    }
}

impl std::error::Error for LessonError {}

impl Lesson {
    pub fn built_in() -> Arc<Self> {
        static LESSON: LazyLock<Arc<Lesson>> = LazyLock::new(|| {
            let lesson = Lesson::read(Path::new("lesson.md"), BUILT_IN.as_bytes());
            Arc::new(lesson.expect("a test reads the built-in lesson"))
        });
        LESSON.clone()
    }

    pub fn from_file(path: &Path) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot open {}", shown(path)))?;
        let is_small = bytes.len() as u64 <= MAX_BYTES;
        ensure!(is_small, "{} is larger than the limit of {} MiB", shown(path), MAX_BYTES >> 20);
        Ok(Self::read(path, &bytes)?)
    }

    /// `path` names the file in an error, and is the title of a lesson that has none.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, LessonError> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let source = text.replace("\r\n", "\n").replace('\r', "\n");
        let garbage = source.find(|c| c == '\0' || (is_garbled && c == '\u{fffd}'));
        let lesson = match garbage {
            Some(offset) => {
                Err(Fault::at(offset, "this is not UTF-8 text. Save the file as UTF-8"))
            }
            None => Self::parse(&source, shown(path.file_stem().map_or(path, Path::new))),
        };
        lesson.map_err(|Fault { offset, cause, .. }| LessonError {
            file: shown(path),
            line: line_number(&source, offset),
            cause,
        })
    }

    fn parse(source: &str, title: String) -> Result<Self, Fault> {
        let mut lesson = Self { title, intro: Vec::new(), pages: Vec::new() };
        let mut exhibit = PageDungeon::classic();
        let (mut has_title, mut part) = (false, None);
        let mut times_used = HashMap::new();
        for Section { heading, mut body } in sections(tree::parse(source)?) {
            let is_page = heading.as_ref().and_then(Node::heading_level) == Some(HeadingLevel::H2);
            let setup = is_page.then(|| Setup::take(&mut body, source, &exhibit)).transpose()?;
            if let Some(setup) = &setup {
                exhibit = setup.exhibit.clone();
            }
            let typesetter = Typesetter { source, solved: &exhibit.solved };
            let title = heading.as_ref().map(|node| title_of(node, typesetter)).transpose()?;
            match (setup, title) {
                (Some(setup), Some(title)) => {
                    let (prose, question) = question::read_body(&body, typesetter)?;
                    if let Some(heading) = heading {
                        setup.check(question.is_some()).map_err(|cause| heading.fault(cause))?;
                    }
                    let name = match times_used
                        .entry(title.clone())
                        .and_modify(|n| *n += 1)
                        .or_insert(1)
                    {
                        1 => title.clone(),
                        times => format!("{title} ({times})"),
                    };
                    lesson.pages.push(Page {
                        title,
                        name,
                        part: part.take(),
                        setup,
                        prose,
                        question,
                    });
                }
                (_, title) if !has_title && lesson.pages.is_empty() => {
                    has_title = title.is_some();
                    lesson.title = title.unwrap_or(lesson.title);
                    lesson.intro.extend(typesetter.blocks(&body)?);
                }
                (_, title) => match body.first() {
                    Some(stray) => return Err(stray.fault("this is on no page; start one with ##")),
                    None => part = title,
                },
            }
        }
        if lesson.pages.is_empty() {
            return Err(Fault::at(0, "there are no pages. Each starts with a heading: ## Title"));
        }
        Ok(lesson)
    }

    /// The part that a page is in, or else the lesson's title.
    pub fn part_of(&self, index: usize) -> &str {
        self.pages[..=index].iter().rev().find_map(|page| page.part.as_ref()).unwrap_or(&self.title)
    }

    pub fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.name == name)
    }
}

/// A `#` or `##` heading and what stands under it. Only the top of the file has no heading.
struct Section<'a> {
    heading: Option<Node<'a>>,
    body: Vec<Node<'a>>,
}

fn sections(nodes: Vec<Node>) -> Vec<Section> {
    let (mut sections, mut open) = (Vec::new(), Section { heading: None, body: Vec::new() });
    for node in nodes {
        if node.heading_level().is_some_and(|level| level <= HeadingLevel::H2) {
            sections.push(open);
            open = Section { heading: Some(node), body: Vec::new() };
        } else {
            open.body.push(node);
        }
    }
    sections.push(open);
    sections
}

fn title_of(heading: &Node, typesetter: Typesetter) -> Result<String, Fault> {
    let title = typesetter.phrase(&heading.children)?;
    if title.is_empty() {
        Err(heading.fault("this heading is empty"))
    } else {
        Ok(title.to_string())
    }
}
