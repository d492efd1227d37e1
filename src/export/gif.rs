//! An animated GIF. Each frame holds only the cells that changed, and has a palette of its own.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};
use ratatui::layout::{Position, Rect};

use super::animation;
use super::job::{ExportJob, Notes};
use super::picture::raster::Raster;
use super::picture::{self, Picture, Rgb, in_pixels};

/// The shades at a letter's edge: enough to look smooth. More would crowd the palette, and compress
/// worse.
const SHADES: u16 = 8;
/// The palette's first entry lets the frame before show through.
const UNCHANGED: u8 = 0;
const MAX_COLOURS: usize = 255;

/// Writes the job's steps as an animated GIF. Each frame holds only the cells that changed.
pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let screen = in_pixels(job.size.into());
    let mut encoder = Encoder::new(out, screen.width, screen.height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut raster = Raster::new(SHADES)?;
    let mut before: Option<Picture> = None;
    let notes = animation::for_each_frame(job, |buffer, duration| {
        let now = Picture::of(buffer, job.app.session.settings.background);
        let has_changed = |&at: &_| before.as_ref().is_none_or(|before| before[at] != now[at]);
        let changed: Vec<_> = now.area.positions().filter(has_changed).collect();
        // A GIF counts time in hundredths of a second.
        let delay = (duration.as_millis() / 10) as u16;
        encoder.write_frame(&Frame { delay, ..frame(&now, &changed, &mut raster) })?;
        before = Some(now);
        Ok(())
    })?;
    encoder.into_inner()?;
    Ok(Notes { sentences: notes, missing_glyphs: raster.missing_glyphs })
}

/// The frame that paints the `changed` cells of `picture`, and leaves the rest see-through.
fn frame(picture: &Picture, changed: &[Position], raster: &mut Raster) -> Frame<'static> {
    let area = in_pixels(picture::bounds(changed.iter().copied()).unwrap_or(Rect::new(0, 0, 1, 1)));
    let mut pixels = vec![None; area.area() as usize];
    for &at in changed {
        raster.paint(&picture[at], in_pixels(Rect::new(at.x, at.y, 1, 1)), |pixel, colour| {
            let (x, y) = (usize::from(pixel.x - area.x), usize::from(pixel.y - area.y));
            pixels[y * usize::from(area.width) + x] = Some(colour);
        });
    }
    let runs = || pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
    let mut counts = BTreeMap::new();
    for (colour, length) in runs().filter_map(|(colour, length)| Some((colour?, length))) {
        *counts.entry(colour).or_default() += length as u64;
    }
    let palette = ColourTable::fitting(&counts);
    let indexes = runs().flat_map(|(colour, length)| {
        std::iter::repeat_n(colour.map_or(UNCHANGED, |colour| palette.nearest[&colour]), length)
    });
    Frame {
        left: area.x,
        top: area.y,
        width: area.width,
        height: area.height,
        transparent: Some(UNCHANGED),
        buffer: indexes.collect(),
        palette: Some(palette.colours.iter().flat_map(|colour| colour.0).collect()),
        ..Frame::default()
    }
}

struct ColourTable {
    colours: Vec<Rgb>,
    /// For each colour of the picture, the index of the closest of `colours`.
    nearest: HashMap<Rgb, u8>,
}

impl ColourTable {
    /// A palette for colours with these `counts` of pixels. It keeps adding the colour with the
    /// greatest total error so far. Flat areas come out exact, so they do not flicker between
    /// frames.
    fn fitting(counts: &BTreeMap<Rgb, u64>) -> Self {
        struct Wanted {
            colour: Rgb,
            pixels: u64,
            nearest: u8,
            error: u64,
        }
        /// More than the squared distance between any two colours.
        const WORST: u64 = 3 * 256 * 256;
        let unmatched = |(&colour, &pixels)| Wanted { colour, pixels, nearest: 0, error: WORST };
        let mut wanted: Vec<_> = counts.iter().map(unmatched).collect();
        // The first entry only keeps the place of `UNCHANGED`.
        let mut colours = vec![Rgb([0; 3])];
        for index in 1..=wanted.len().min(MAX_COLOURS) as u8 {
            let worst = wanted.iter().max_by_key(|wanted| wanted.pixels * wanted.error);
            let Some(chosen) = worst.map(|worst| worst.colour) else { break };
            colours.push(chosen);
            for wanted in &mut wanted {
                let error = wanted.colour.squared_distance(chosen);
                if error < wanted.error {
                    (wanted.nearest, wanted.error) = (index, error);
                }
            }
        }
        let nearest = wanted.iter().map(|wanted| (wanted.colour, wanted.nearest)).collect();
        Self { colours, nearest }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_too_many_colours_the_flat_ones_stay_exact_and_the_rest_are_close() {
        let ramp = |hue: u8| (0..=255).map(move |level| (Rgb([level, hue, level / 2]), 2));
        let flat = [Rgb([20, 20, 28]), Rgb([21, 20, 28]), Rgb([250, 200, 60])];
        let counts =
            [0, 90, 180].into_iter().flat_map(ramp).chain(flat.map(|flat| (flat, 200))).collect();
        let palette = ColourTable::fitting(&counts);
        let shown = |colour| palette.colours[usize::from(palette.nearest[&colour])];
        assert_eq!((palette.colours.len(), flat.map(shown)), (256, flat));
        assert!(counts.keys().all(|&colour| shown(colour).squared_distance(colour) < 25));
        assert!(palette.nearest.values().all(|&index| index != UNCHANGED));
    }
}
