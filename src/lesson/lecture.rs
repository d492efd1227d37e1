//! A whole lesson, built in or from a lecturer's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context as _, ensure};
use regex_lite::Regex;

use super::context::{Context, Pass};
use super::page::{self, Page};
use super::remarks::{LessonError, Remarks};
use super::{front_matter, private, tree};
use crate::system::files::shown;

pub const BUILT_IN: &str = include_str!("../../assets/lesson.md");
const MAX_BYTES: u64 = 16 << 20;

pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub pages: Vec<Page>,
    /// What in the file is not shown as its author may expect, each with its line.
    pub notes: Vec<String>,
}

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
        let text = as_typed(&text);
        let is_garbage = |c| c == '\0' || (is_garbled && c == '\u{fffd}');
        let mut remarks = Remarks::default();
        if let Some(index) = text.lines().position(|line| line.contains(is_garbage)) {
            remarks.slip(index + 1, "this is not UTF-8 text. Save the file as UTF-8");
            return Err(remarks.refusal(path));
        }
        let text = front_matter::as_markdown(&text).unwrap_or(text);
        let source = private::public_text(&text, &mut remarks);
        let nodes = tree::parse(&source, &mut remarks);
        let file_stem = shown(path.file_stem().map_or(path, Path::new));

        // A few bytes can ask for a huge dungeon, so the rooms are counted before any is made.
        let mut context = Context::new(remarks.clone(), Pass::Counting);
        page::read_all(nodes.clone(), &source, &file_stem, &mut context);
        if context.is_overspent() {
            return Err(context.remarks.refusal(path));
        }
        let mut context = Context::new(remarks, Pass::Making);
        let (title, pages) = page::read_all(nodes, &source, &file_stem, &mut context);
        let mut remarks = context.remarks;
        if pages.is_empty() && !remarks.has_slips() {
            remarks.slip(1, "there are no pages. Each starts with a heading: ## Title");
        }
        if remarks.has_slips() {
            return Err(remarks.refusal(path));
        }
        Ok(Self { title, pages, notes: remarks.notes() })
    }

    /// The part that a page is in, or else the lesson's title.
    pub fn part_of(&self, index: usize) -> &str {
        self.pages[..=index].iter().rev().find_map(|page| page.part.as_ref()).unwrap_or(&self.title)
    }

    pub fn page_named(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| page.name == name)
    }
}

/// Without what saving or pasting adds: other line ends, no-break spaces and a terminal's colours.
fn as_typed(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    if !text.contains('\x1b') {
        return text;
    }
    Regex::new(r"\x1b\[[0-9;]*m").expect("it is tested").replace_all(&text, "").into()
}
