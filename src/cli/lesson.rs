//! `dungeon lesson` and `dungeon practice`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::launch::{app_on, visualize_from};
use super::output::{note, print};
use crate::app::App;
use crate::dungeon::examples;
use crate::lesson::{BUILT_IN, Block, Lesson, Page};
use crate::origin::Loaded;
use crate::view::Look;

#[derive(clap::Args)]
pub struct LessonOptions {
    /// A lecture of your own, in Markdown
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The page to open at
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// Print the built-in lesson, to start your own from; or check FILE and print its words
    #[arg(long, conflicts_with = "page")]
    print: bool,
    #[command(flatten)]
    look: Look,
}

impl LessonOptions {
    pub fn run(self) -> Result<()> {
        if self.print && self.file.is_none() {
            return print(|out| out.write_all(BUILT_IN.as_bytes()));
        }
        let lesson = match &self.file {
            Some(file) => Arc::new(Lesson::from_file(file)?),
            None => Lesson::built_in(),
        };
        // They are still on the terminal when the app ends.
        lesson.notes.iter().for_each(note);
        if self.print {
            return print(|out| (1..).zip(&lesson.pages).try_for_each(|it| write_page(out, it)));
        }
        let pages = 1..=lesson.pages.len();
        let is_there = self.page.is_none_or(|page| pages.contains(&page));
        ensure!(is_there, "the pages go from 1 to {}", pages.end());

        // The same lecture is known again from any folder.
        let file = self.file.map(|file| std::path::absolute(&file).unwrap_or(file));
        let index = self.page.map(|page| page - 1);
        visualize_from(new_app(&self.look)?, |app| app.begin_lesson(lesson, file, index))
    }
}

/// All that the class will read on it.
fn write_page(out: &mut impl Write, (number, page): (usize, &Page)) -> io::Result<()> {
    writeln!(out, "{number}. {}", page.title)?;
    let mut blocks = page.prose.clone();
    if let Some(question) = &page.question {
        blocks.push(Block::Paragraph(question.prompt.clone()));
        for answer in &question.answers {
            let tick = if answer.is_right { "[x]" } else { "[ ]" };
            blocks.push(Block::paragraph(format!("{tick} {}", answer.label).into()));
            blocks.extend_from_slice(&answer.reply);
        }
        blocks.extend(question.otherwise.iter().chain(&question.sequel).cloned());
    }
    blocks.iter().flat_map(Block::phrases).try_for_each(|line| writeln!(out, "    {line}"))
}

pub fn practice(look: &Look) -> Result<()> {
    visualize_from(new_app(look)?, App::begin_practice)
}

fn new_app(look: &Look) -> Result<App> {
    app_on(Loaded::example(examples::classic()), look.terminal_settings())
}
