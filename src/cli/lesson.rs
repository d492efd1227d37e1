//! `dungeon lesson` and `dungeon practice`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::view::LookOptions;
use super::{app_on, print, visualize_from};
use crate::app::App;
use crate::dungeon::examples;
use crate::lesson::{BUILT_IN, Lesson};
use crate::origin::Loaded;
use crate::terminal;

#[derive(clap::Args)]
pub struct LessonOptions {
    /// A lecture of your own, in Markdown
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The page to open at
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// Print the built-in lesson, to start your own from
    #[arg(long, conflicts_with_all = ["file", "page"])]
    print: bool,
    #[command(flatten)]
    look: LookOptions,
}

impl LessonOptions {
    pub fn run(self) -> Result<()> {
        if self.print {
            return print(|out| out.write_all(BUILT_IN.as_bytes()));
        }
        let lesson = match &self.file {
            Some(file) => Arc::new(Lesson::from_file(file)?),
            None => Lesson::built_in(),
        };
        let pages = 1..=lesson.pages.len();
        let is_there = self.page.is_none_or(|page| pages.contains(&page));
        ensure!(is_there, "the pages go from 1 to {}", pages.end());

        // The same lecture is known again from any folder.
        let file = self.file.map(|file| std::path::absolute(&file).unwrap_or(file));
        let index = self.page.map(|page| page - 1);
        visualize_from(new_app(&self.look)?, |app| app.begin_lesson(lesson, file, index))
    }
}

pub fn practice(look: &LookOptions) -> Result<()> {
    visualize_from(new_app(look)?, App::begin_practice)
}

fn new_app(look: &LookOptions) -> Result<App> {
    terminal::require()?;
    app_on(Loaded::example(examples::classic()), look.terminal_settings())
}
