//! Asciicast v2: a header, and then what a terminal would receive, with the times.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use serde_json::json;

use super::animation;
use super::job::{ExportJob, Notes};

/// Writes the job's steps as an asciinema recording: for each frame, its time and the terminal
/// output that draws what changed.
pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    // NO_COLOR is about this terminal, and the recording is for another.
    crossterm::style::force_color_output(true);
    let header = json!({ "version": 2, "width": job.size.width, "height": job.size.height });
    writeln!(out, "{header}")?;
    let mut time = Duration::ZERO;
    let mut before = None;
    let notes = animation::for_each_frame(job, |now, duration| {
        let mut bytes = Vec::new();
        let mut backend = CrosstermBackend::new(&mut bytes);
        if before.is_none() {
            backend.hide_cursor()?;
            backend.clear()?;
        }
        let shown = before.get_or_insert_with(|| Buffer::empty(now.area));
        backend.draw(shown.diff(now).into_iter())?;
        shown.clone_from(now);
        writeln!(out, "{}", json!([time.as_secs_f64(), "o", String::from_utf8(bytes)?]))?;
        time += duration;
        Ok(())
    })?;
    // This ends the final pause, and leaves the viewer's cursor showing under the picture.
    let last_output = format!("\x1b[{};1H\r\n\x1b[?25h", job.size.height);
    writeln!(out, "{}", json!([time.as_secs_f64(), "o", last_output]))?;
    Ok(notes.into())
}
