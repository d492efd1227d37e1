//! One screen as PNG, with margins, drawn at its full size and never stretched.

use std::io::Write;

use anyhow::{Result, ensure};
use png::{ColorType, Encoder};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::format::SLIDE;
use super::job::{ExportJob, Notes};
use super::picture::raster::Raster;
use crate::text::grouped;
use crate::ui;

/// The width in pixels, at a scale of 1.
const WIDTH: f64 = 1920.0;
const LONGEST_SIDE: f64 = 16_384.0;
/// The share of each side that is not margin. A default slide's cells are then 14 by 28 pixels.
const FILLED: f64 = 14.0 / 15.0;
/// The shades at a letter's edge: all that a byte can tell apart.
const SHADES: u16 = 256;

/// Writes the job's screen as a PNG with margins, one row of cells at a time.
pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let size = size_for_text(job).unwrap_or(job.size);
    let picture = ExportJob { size, ..job.clone() }.picture();
    let columns = f64::from(picture.area.width);
    let rows = f64::from(picture.area.height);
    let width = (WIDTH * job.scale).round();
    // A cell is twice as high as it is wide.
    let height = (width * 2.0 * f64::from(job.size.height) / f64::from(job.size.width)).round();
    ensure!(
        height <= LONGEST_SIDE,
        "it would be {} pixels tall, and the limit is {}",
        grouped(height),
        grouped(LONGEST_SIDE)
    );
    // Every edge falls on a whole pixel, so cells may differ in size by one.
    let edge = |share: f64, side: f64| ((0.5 + (share - 0.5) * FILLED) * side).round() as u16;
    let x_of = |column: u16| edge(f64::from(column) / columns, width);
    let y_of = |row: u16| edge(f64::from(row) / rows, height);
    let blank_rows = |height: u16| vec![picture.ground().0; width as usize * usize::from(height)];

    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut raster = Raster::new(SHADES)?;
    let top_margin = y_of(0);
    stream.write_all(blank_rows(top_margin).as_flattened())?;
    for row in picture.area.rows() {
        job.monitor.check()?;
        let row_height = y_of(row.y + 1) - y_of(row.y);
        let mut pixels = blank_rows(row_height);
        for at in row.positions() {
            let frame = Rect::new(x_of(at.x), 0, x_of(at.x + 1) - x_of(at.x), row_height);
            raster.paint(&picture[at], frame, |pixel, colour| {
                pixels[usize::from(pixel.y) * width as usize + usize::from(pixel.x)] = colour.0;
            });
        }
        stream.write_all(pixels.as_flattened())?;
    }
    let bottom_margin = height as u16 - y_of(picture.area.height);
    stream.write_all(blank_rows(bottom_margin).as_flattened())?;
    stream.finish()?;
    writer.finish()?;
    Ok(Notes { missing_glyphs: raster.missing_glyphs, ..Notes::default() })
}

/// For a default slide that is only text: the smallest 16:9 screen that holds it with no line of
/// code broken, so that its words are large enough to project.
fn size_for_text(job: &ExportJob) -> Option<Size> {
    const FEWEST_ROWS: u16 = 18;
    const MARGINS: usize = 6;
    let page = job.app.page()?.content();
    if job.size != SLIDE || !page.is_only_text() {
        return None;
    }
    let (_, smallest_rows) = ui::SMALLEST;
    let fewest = if page.is_title_page() { smallest_rows } else { FEWEST_ROWS };
    let sizes =
        (fewest..SLIDE.height).map(|rows| Size::new(rows * SLIDE.width / SLIDE.height, rows));
    let fewest_columns = page.widest_code_line() + MARGINS;
    sizes.filter(|size| usize::from(size.width) >= fewest_columns).find(|&size| {
        ui::draw(job.app, &mut Buffer::empty(size.into()), job.audience).screenfuls == 1
    })
}
