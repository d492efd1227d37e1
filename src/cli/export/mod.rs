//! `dungeon export`

mod exercises;
mod unused;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use clap::ValueHint;
use clap::builder::RangedU64ValueParser;
use ratatui::layout::Size;

use super::note;
use super::view::ViewOptions;
use crate::app::{App, Session};
use crate::dungeon::examples;
use crate::export::worksheet::{MAX_EXERCISES, Worksheet};
use crate::export::{self, DEFAULT_FRAMES, ExportJob, Format, Lecture, Medium, Pattern};
use crate::lesson::Lesson;
use crate::origin::Loaded;
use crate::system::files::shown;
use crate::system::progress_bar::Progress;
use crate::system::signals;
use crate::ui::{self, Audience};
use crate::view::{LAST_STEP, read_step};
use unused::Given;

#[derive(clap::Args)]
pub struct Export {
    // This comes first, because clap hands each option over only once.
    #[command(flatten)]
    given: Given,
    /// The file to write: .html, .png, .svg, .gif, .cast or .md. With %d or %02d in its name, a
    /// .png or .svg for each step
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Export the lesson, or a lecture of your own, in place of a dungeon
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["given", "example", "random", "worksheet"])]
    lesson: Option<Option<PathBuf>>,
    /// The size of the screen [default: 80x24, or 128x36 for .png]
    #[arg(long, value_name = "COLUMNSxLINES", value_parser = screen_size)]
    size: Option<Size>,
    /// Enlarge a .png from its usual width of 1920 pixels
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = scale)]
    scale: f64,
    /// Draw the boards alone, for a slide with words of your own
    #[arg(long)]
    boards: bool,
    /// The step to end at [default: the last]
    #[arg(long, value_name = "N", value_parser = read_step)]
    until: Option<usize>,
    /// A longer timeline is sampled down to this many frames
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAMES, value_parser = RangedU64ValueParser::<usize>::new().range(2..=100_000))]
    frames: usize,
    /// Write homework: .html to print, or .md to edit
    #[arg(long, help_heading = "Homework")]
    worksheet: bool,
    /// The number of different exercises
    #[arg(long, help_heading = "Homework", value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_EXERCISES as u64))]
    count: Option<usize>,
    /// Add the worked steps to the printed key
    #[arg(long, help_heading = "Homework")]
    worked: bool,
    #[command(flatten)]
    view: ViewOptions,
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

fn scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.25..=4.0).contains(scale));
    scale.ok_or("give a number from 0.25 to 4")
}

fn lecture(file: Option<&Path>) -> Result<Lecture> {
    let Some(file) = file else { return Ok(Lecture { lesson: Lesson::built_in(), file: None }) };
    let lesson = Lesson::from_file(file)?;
    for (page, number) in lesson.pages.iter().zip(1..) {
        page.setup.exhibit.notes.iter().for_each(|said| note(format!("page {number}: {said}")));
    }
    // The page goes to other people, who have no use for the folders.
    Ok(Lecture { lesson: Arc::new(lesson), file: file.file_name().map(Path::new).map(shown) })
}

impl Export {
    pub fn run(self) -> Result<()> {
        let format = export::format_of(&self.output, self.worksheet)?;
        let (settings, size) = (self.view.look.settings(), self.size.unwrap_or(format.size));
        ensure!(
            self.count.is_none() || format.kind == Medium::Worksheet,
            "--count is for a --worksheet"
        );
        if let Some(file) = &self.lesson {
            let is_series =
                format.kind == Medium::Still && Pattern::in_name(&self.output).is_some();
            ensure!(
                format.kind == Medium::Page || is_series,
                "a lesson goes to a .html, or to numbered slides such as slide-%02d.png"
            );
            let lecture = lecture(file.as_deref())?;
            let session = Session::new(Loaded::example(examples::classic()), settings);
            self.write(
                format,
                ExportJob {
                    lecture: Some(&lecture),
                    ..ExportJob::new(&App::new(session, 0), size)
                },
            )
        } else if format.kind == Medium::Worksheet {
            let mut more = exercises::of(&self)?;
            let app = self.view.app_on(more.remove(0), settings, true)?;
            let hides_seeds = self.worksheet || self.view.source.mix.seed.is_none();
            let worksheet = Worksheet { more, is_worked: self.worked, hides_seeds };
            self.write(
                format,
                ExportJob { worksheet: Some(&worksheet), ..ExportJob::new(&app, size) },
            )
        } else {
            let mut app = self.view.app(settings, true)?;
            app.settle();
            self.write(format, ExportJob { steps: self.steps(&app)?, ..ExportJob::new(&app, size) })
        }
    }

    fn steps(&self, app: &App) -> Result<RangeInclusive<usize>> {
        let player = &app.session.player;
        let (first, last) = (self.view.step.map_or(0, |_| player.step()), player.last_step());
        let until = self.until.filter(|&until| until != LAST_STEP).unwrap_or(last);
        ensure!(until <= last, "there is no step {until}: the last one is {last}");
        ensure!(first <= until, "--until {until} comes before --step {first}");
        Ok(first..=until)
    }

    fn write(&self, format: &Format, job: ExportJob) -> Result<()> {
        let (stop, bar) = (signals::stop_flag()?, RefCell::new(Progress::on_stderr()));
        let progress = |done, total| {
            ensure!(!stop.load(Ordering::Relaxed), "interrupted");
            bar.borrow_mut().show("Exporting", done, total);
            Ok(())
        };
        let job = ExportJob {
            audience: if self.boards { Audience::Boards } else { Audience::Export },
            scale: self.scale,
            most_frames: self.frames,
            progress: &progress,
            ..job
        };
        let notes = export::to_file(&self.output, &job)?;
        drop(bar);
        unused::notes(self, format).into_iter().for_each(note);
        notes.iter().for_each(|left_out| note(format!("{left_out} --frames N changes that.")));
        Ok(())
    }
}
