//! `dungeon export`

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::{Result, bail, ensure};
use clap::builder::RangedU64ValueParser;
use ratatui::layout::Size;

use super::note;
use super::view::View;
use crate::app::Session;
use crate::export::{self, DEFAULT_FRAMES, Job};
use crate::generate::Recipe;
use crate::origin::Origin;
use crate::progress::Progress;
use crate::{signals, ui};

#[derive(clap::Args)]
pub struct Export {
    /// The file to write: .gif, .svg, .cast or .md
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size of the screen
    #[arg(long, value_name = "COLUMNSxLINES", default_value = "80x24", value_parser = screen_size)]
    size: Size,
    /// A longer timeline is sampled down to this many frames
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAMES, value_parser = RangedU64ValueParser::<usize>::new().range(2..=100_000))]
    frames: usize,
    /// The number of different exercises in a worksheet
    #[arg(long, value_name = "N", requires = "random", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    count: Option<usize>,
    #[command(flatten)]
    view: View,
}

fn screen_size(text: &str) -> Result<Size, String> {
    const LARGEST: (u16, u16) = (500, 200);
    let ((least_width, least_height), (most_width, most_height)) = (ui::SMALLEST, LARGEST);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
    let size = size.filter(|size| {
        (least_width..=most_width).contains(&size.width)
            && (least_height..=most_height).contains(&size.height)
    });
    size.ok_or(format!(
        "give COLUMNSxLINES, from {least_width}x{least_height} to {most_width}x{most_height}"
    ))
}

impl Export {
    pub fn run(self) -> Result<()> {
        let extension = export::format_of(&self.output)?.extension;
        ensure!(
            self.count.is_none() || extension == "md",
            "--count is for a worksheet, whose name ends in .md"
        );
        let app = self.view.app(self.view.look.settings(), true)?;
        let more = more_exercises(&app.session, self.count.unwrap_or(1))?;

        let (stop, bar) = (signals::stop_flag()?, RefCell::new(Progress::on_stderr()));
        let progress = |done, total| {
            ensure!(!stop.load(Ordering::Relaxed), "interrupted");
            bar.borrow_mut().show("Exporting", done, total);
            Ok(())
        };
        let first_step = self.view.step.map_or(0, |_| app.session.player.step());
        let job = Job {
            first_step,
            most_frames: self.frames,
            more,
            progress: &progress,
            ..Job::new(&app, self.size)
        };
        let sampled = export::to_file(&self.output, &job)?;
        drop(bar);
        sampled.iter().for_each(|sampled| note(format!("{sampled} --frames N changes that.")));
        Ok(())
    }
}

/// The recipes with the next seeds, leaving out any that repeats a dungeon.
fn more_exercises(session: &Session, count: usize) -> Result<Vec<Recipe>> {
    const TRIES_EACH: u64 = 50;
    let Origin::Random(first) = session.origin else { return Ok(Vec::new()) };
    let hasher = RandomState::new();
    let mut seen = HashSet::from([hasher.hash_one(session.solved.dungeon.cells())]);
    let mut recipes = Vec::new();
    for offset in 1..=TRIES_EACH * count as u64 {
        if seen.len() == count {
            return Ok(recipes);
        }
        let recipe = Recipe { seed: first.seed.wrapping_add(offset), ..first };
        if recipe.generate().is_ok_and(|dungeon| seen.insert(hasher.hash_one(dungeon.cells()))) {
            recipes.push(recipe);
        }
    }
    bail!("found only {} different dungeons of this size and range, not {count}", seen.len())
}
