//! One screen as PNG, drawn at its full size and never stretched.

use std::io::Write;

use anyhow::{Result, ensure};
use png::{ColorType, Encoder};
use ratatui::layout::{Rect, Size};

use super::picture::raster::Raster;
use super::{ExportJob, Notes};
use crate::text::grouped;

/// In pixels, at a scale of 1.
const WIDTH: f64 = 1920.0;
const LONGEST_SIDE: f64 = 16_384.0;
const CHANNELS: usize = 3;

pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let picture = job.picture();
    let cell_width = WIDTH * job.scale / f64::from(picture.area.width);
    let longest = cell_width * f64::from(picture.area.width.max(2 * picture.area.height));
    ensure!(
        longest <= LONGEST_SIDE,
        "it would be {} pixels tall, and the limit is {}",
        grouped(longest.round()),
        grouped(LONGEST_SIDE)
    );
    // Every edge falls on a whole pixel, so cells may differ in size by one.
    let x_of = |column: u16| (f64::from(column) * cell_width).round() as u16;
    let y_of = |row: u16| x_of(2 * row);
    let size = Size::new(x_of(picture.area.width), y_of(picture.area.height));

    let mut encoder = Encoder::new(out, size.width.into(), size.height.into());
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let (mut raster, width) = (Raster::new(256)?, usize::from(size.width));
    for row in picture.area.rows() {
        (job.progress)(row.y.into(), picture.area.height.into())?;
        let height = y_of(row.y + 1) - y_of(row.y);
        let mut pixels = vec![[0; CHANNELS]; width * usize::from(height)];
        for at in row.positions() {
            let frame = Rect::new(x_of(at.x), 0, x_of(at.x + 1) - x_of(at.x), height);
            raster.paint(&picture[at], frame, |pixel, colour| {
                pixels[usize::from(pixel.y) * width + usize::from(pixel.x)] = colour.0;
            });
        }
        stream.write_all(pixels.as_flattened())?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(Notes::new())
}
