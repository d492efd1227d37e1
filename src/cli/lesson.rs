//! `dungeon lesson` and `dungeon practice`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::launch::{app_on, visualize_from};
use super::output::{note, print};
use crate::app::App;
use crate::dungeon::examples;
use crate::lesson::{BUILT_IN, Lesson, rehearsal};
use crate::origin::Loaded;
use crate::ui;
use crate::view::Look;

/// A screen has one column for a sign, but printed text has room to spell it out.
const MATHS_IN_ASCII: &[(char, &str)] = &[
    ('±', "+/-"),
    ('Θ', "Theta"),
    ('Ω', "Omega"),
    ('⌈', "ceil("),
    ('⌉', ")"),
    ('⌊', "floor("),
    ('⌋', ")"),
    ('≤', "<="),
    ('≥', ">="),
    ('≠', "!="),
    ('≔', ":="),
    ('→', "->"),
    ('←', "<-"),
    ('·', "*"),
    ('∞', "inf"),
    ('√', "sqrt "),
    ('∑', "sum"),
    ('−', "-"),
    ('…', "..."),
];
/// Raised and lowered digits, with the sign that stands before a run of them: `2^24`.
const SMALL_DIGITS: [(&str, char); 2] = [("⁰¹²³⁴⁵⁶⁷⁸⁹", '^'), ("₀₁₂₃₄₅₆₇₈₉", '_')];

#[derive(clap::Args)]
pub struct LessonOptions {
    /// A lecture of your own, in Markdown
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The page to open at
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// Print the built-in lesson, to start your own from; or rehearse FILE: what each page shows, does and hides
    #[arg(long, conflicts_with = "page")]
    print: bool,
    #[command(flatten)]
    look: Look,
}

impl LessonOptions {
    pub fn run(self) -> Result<()> {
        if self.print && self.file.is_none() {
            return print(|out| out.write_all(ascii_if_asked(BUILT_IN, &self.look).as_bytes()));
        }
        let lesson = match &self.file {
            Some(file) => Arc::new(Lesson::from_file(file)?),
            None => Lesson::built_in(),
        };
        // The warnings are still on the terminal when the app ends.
        lesson.warnings.iter().for_each(|warning| note(ascii_if_asked(warning, &self.look)));
        if self.print {
            return print(|out| {
                out.write_all(ascii_if_asked(&rehearsal(&lesson), &self.look).as_bytes())
            });
        }
        let pages = 1..=lesson.pages.len();
        let is_there = self.page.is_none_or(|page| pages.contains(&page));
        ensure!(is_there, "the pages go from 1 to {}", pages.end());

        // The path is made absolute, so that the app remembers it as one lecture from any folder.
        let file = self.file.map(|file| std::path::absolute(&file).unwrap_or(file));
        let index = self.page.map(|page| page - 1);
        visualize_from(app_on_the_classic(&self.look)?, |app| app.begin_lesson(lesson, file, index))
    }
}

/// `text` as it is, or under `--ascii` with ASCII in place of each character that is not: `≤`
/// becomes `<=`, and `2²⁴` becomes `2^24`.
fn ascii_if_asked(text: &str, look: &Look) -> String {
    if look.ascii != Some(true) {
        return text.into();
    }
    let mut ascii = String::new();
    let mut previous = ' ';
    for letter in text.chars() {
        let raised_or_lowered = SMALL_DIGITS.iter().find(|(digits, _)| digits.contains(letter));
        if let Some(&(digits, sign)) = raised_or_lowered {
            if !digits.contains(previous) {
                ascii.push(sign);
            }
            let value = digits.chars().take_while(|&digit| digit != letter).count();
            ascii += &value.to_string();
        } else if let Some((_, spelling)) = MATHS_IN_ASCII.iter().find(|it| it.0 == letter) {
            ascii += spelling;
        } else {
            ascii.push(ui::ascii::stand_in(letter));
        }
        previous = letter;
    }
    ascii
}

pub fn practice(look: &Look) -> Result<()> {
    visualize_from(app_on_the_classic(look)?, App::begin_practice)
}

fn app_on_the_classic(look: &Look) -> Result<App> {
    app_on(Loaded::example(examples::classic()), look.terminal_settings())
}
