//! The options of `dungeon export`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use ratatui::layout::Size;

use crate::cli::view::ViewOptions;
use crate::export::DEFAULT_FRAMES;
use crate::export::worksheet::MAX_EXERCISES;
use crate::ui;
use crate::view::read_step;

#[derive(clap::Args)]
pub struct Export {
    // This comes first, because clap hands each option over only once.
    #[command(flatten)]
    pub typed: TypedOptions,
    /// The file to write: .html, .png, .svg, .gif, .cast or .md. With %d or %02d in its name, a
    /// .png or .svg for each step
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Replace files that differ, without asking
    #[arg(long)]
    pub force: bool,
    /// Export the lesson, or a lecture of your own, in place of a dungeon
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["given", "example", "random", "worksheet"])]
    pub lesson: Option<Option<PathBuf>>,
    /// The size of the screen [default: 80x24, or 128x36 for .png]
    #[arg(long, value_name = "COLUMNSxLINES", value_parser = screen_size)]
    pub size: Option<Size>,
    /// Enlarge a .png from its usual width of 1920 pixels
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = scale)]
    pub scale: f64,
    /// Draw the boards alone, for a slide with words of your own
    #[arg(long)]
    pub boards: bool,
    /// The step to end at [default: the last]
    #[arg(long, value_name = "N", value_parser = read_step)]
    pub until: Option<usize>,
    /// A longer timeline is sampled down to this many frames
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAMES, value_parser = RangedU64ValueParser::<usize>::new().range(2..=100_000))]
    pub frames: usize,
    /// Write homework: .html to print, or .md to edit. The key goes to NAME-key beside it
    #[arg(long, help_heading = "Homework")]
    pub worksheet: bool,
    /// The number of different exercises
    #[arg(long, help_heading = "Homework", value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_EXERCISES as u64))]
    pub count: Option<usize>,
    /// An exercise for each of these seeds
    #[arg(long, help_heading = "Homework", value_name = "N,N", value_delimiter = ',', requires = "random", conflicts_with_all = ["seed", "count"])]
    pub seeds: Vec<u64>,
    /// Add the worked steps to the printed key
    #[arg(long, help_heading = "Homework")]
    pub worked: bool,
    #[command(flatten)]
    pub view: ViewOptions,
}

fn screen_size(text: &str) -> Result<Size, String> {
    const LARGEST: (u16, u16) = (500, 200);
    let (least_width, least_height) = ui::SMALLEST;
    let (most_width, most_height) = LARGEST;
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

fn scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.25..=4.0).contains(scale));
    scale.ok_or("give a number from 0.25 to 4")
}

/// The options that were typed, by the names of their fields. It adds none of its own.
pub struct TypedOptions(pub Vec<String>);

impl FromArgMatches for TypedOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_typed = |id: &String| matches.value_source(id) == Some(ValueSource::CommandLine);
        Ok(Self(matches.ids().map(ToString::to_string).filter(is_typed).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for TypedOptions {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
