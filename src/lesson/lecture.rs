//! A whole lesson, built in or from a lecturer's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context as _, ensure};
use regex_lite::Regex;

use super::page::{self, Page};
use super::remarks::{LessonError, Omission, Remarks};
use super::state::{LectureState, ReadingPass};
use super::{
    built_in, front_matter, hidden_text, markup_limit, notes, sections, tex_delimiters, tree,
};
use crate::system::files::shown;

pub const BUILT_IN: &str = include_str!("../../assets/lesson.md");
const MAX_BYTES: u64 = 16 << 20;

pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub pages: Vec<Page>,
    /// Warnings of what is not shown as its author may expect, each with its line.
    pub warnings: Vec<String>,
    /// All the text that the class does not see, in the file's order.
    pub(super) omissions: Vec<Omission>,
}

impl Lesson {
    pub fn built_in() -> Arc<Self> {
        static LESSON: LazyLock<Arc<Lesson>> = LazyLock::new(|| {
            let lesson = Lesson::read(Path::new("lesson.md"), BUILT_IN.as_bytes());
            let mut lesson = lesson.expect("a test reads the built-in lesson");
            for page in &mut lesson.pages {
                page.name = built_in::saved_name(&page.name).into();
            }
            Arc::new(lesson)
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

    /// Parses and checks a lesson's Markdown, or refuses it with the mistakes found. `path` names
    /// the file in an error, and is the title of a lesson that has none.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, LessonError> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let text = as_typed(&text);
        let is_garbage = |c| c == '\0' || (is_garbled && c == '\u{fffd}');
        let mut remarks = Remarks::default();
        if let Some(index) = text.lines().position(|line| line.contains(is_garbage)) {
            remarks.mistake(index + 1, "this is not UTF-8 text. Save the file as UTF-8");
            return Err(remarks.refusal(path));
        }
        if let Some(line) = markup_limit::line_past_limit(&text) {
            remarks.mistake(line, markup_limit::refusal());
            return Err(remarks.refusal(path));
        }
        let text = front_matter::as_markdown(&text, &mut remarks).unwrap_or(text);
        let text = hidden_text::remove(&text, &mut remarks);
        let source = tex_delimiters::with_dollars(text, &mut remarks);
        let file_stem = shown(path.file_stem().map_or(path, Path::new));

        // A few bytes can ask for a huge dungeon, so the rooms are counted before any is made.
        let mut state = LectureState::new(remarks.clone(), ReadingPass::Counting);
        read_pages(&source, &file_stem, &mut state);
        if state.is_overspent() {
            return Err(state.remarks.refusal(path));
        }
        state = LectureState::new(remarks, ReadingPass::Making);
        let (title, pages) = read_pages(&source, &file_stem, &mut state);
        let mut remarks = state.remarks;
        if pages.is_empty() && !remarks.has_mistakes() {
            remarks.mistake(1, "there are no pages. Each starts with a heading: ## Title");
        }
        if remarks.has_mistakes() {
            return Err(remarks.refusal(path));
        }
        let warnings = remarks.warnings();
        let mut omissions = remarks.omissions;
        omissions.sort_by_key(|omission| omission.line);
        Ok(Self { title, pages, warnings, omissions })
    }

    /// The part that a page is in, or else the lesson's title.
    pub fn part_of(&self, index: usize) -> &str {
        let opening = self.pages[index].part_opening.map(|index| &self.pages[index]);
        opening.and_then(|page| page.part.as_ref()).unwrap_or(&self.title)
    }

    pub fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.name == name)
    }
}

/// The lecture's title and its pages.
fn read_pages(source: &str, file_stem: &str, state: &mut LectureState) -> (String, Vec<Page>) {
    let nodes = tree::parse(source, &mut state.remarks);
    let nodes = sections::with_underlines_as_rules(nodes, source);
    let nodes = notes::remove(nodes, source, &mut state.remarks);
    page::read_all(nodes, source, file_stem, state)
}

/// `text` without what saving or pasting adds: other line ends, no-break spaces and a terminal's
/// colours.
fn as_typed(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    if !text.contains('\x1b') {
        return text;
    }
    Regex::new(r"\x1b\[[0-9;]*m").expect("it is tested").replace_all(&text, "").into()
}
