//! An animated GIF. Each frame holds only the cells that changed.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::Point;
use embedded_graphics_unicodefonts::{MONO_9X18, MONO_9X18_BOLD};
use gif::{Encoder, Frame, Repeat};
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::{Job, colours, film};

const WIDTH: usize = 9;
const HEIGHT: usize = 18;
/// An index that no theme uses.
const UNCHANGED: u8 = 0;

type Bitmap = [[bool; WIDTH]; HEIGHT];

pub(super) fn bitmap(glyph: char, is_bold: bool) -> Bitmap {
    // The bold font has far fewer glyphs.
    let font = if is_bold && glyph.is_ascii() { MONO_9X18_BOLD } else { MONO_9X18 };
    const PER_ROW: usize = 16;
    let index = font.glyph_mapping.index(glyph);
    let point = |x, y| {
        Point::new((index % PER_ROW * WIDTH + x) as i32, (index / PER_ROW * HEIGHT + y) as i32)
    };
    std::array::from_fn(|y| {
        std::array::from_fn(|x| font.image.pixel(point(x, y)).is_some_and(|pixel| pixel.is_on()))
    })
}

pub fn write(job: &Job, out: &mut dyn Write) -> Result<Option<String>> {
    let in_pixels = |x: u16, y: u16| (x * WIDTH as u16, y * HEIGHT as u16);
    let palette: Vec<u8> = (0..=u8::MAX).flat_map(colours::rgb).collect();
    let (width, height) = in_pixels(job.size.width, job.size.height);
    let mut encoder = Encoder::new(out, width, height, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut bitmaps = HashMap::new();
    let note = film::shoot(job, |before, now, duration| {
        let changed: Vec<_> = now
            .area
            .positions()
            .filter(|&at| before.is_none_or(|before| before[at] != now[at]))
            .collect();
        let cells = changed.iter().map(|at| Rect::new(at.x, at.y, 1, 1));
        let area = cells.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let ((left, top), (width, height)) =
            (in_pixels(area.x, area.y), in_pixels(area.width, area.height));
        let mut pixels = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for at in changed {
            let (x, y) = in_pixels(at.x - area.x, at.y - area.y);
            let lines = pixels.chunks_mut(width.into()).skip(y.into());
            paint(&now[at], &mut bitmaps, lines.map(|line| &mut line[x.into()..]));
        }
        let delay = (duration.as_millis() / 10) as u16;
        let frame = Frame {
            left,
            top,
            width,
            height,
            delay,
            transparent: Some(UNCHANGED),
            buffer: pixels.into(),
            ..Frame::default()
        };
        Ok(encoder.write_frame(&frame)?)
    })?;
    encoder.into_inner()?;
    Ok(note)
}

fn paint<'a>(
    cell: &Cell,
    bitmaps: &mut HashMap<(char, bool), Bitmap>,
    lines: impl Iterator<Item = &'a mut [u8]>,
) {
    let key = (cell.symbol().chars().next().unwrap_or(' '), cell.modifier.contains(Modifier::BOLD));
    let (text, background) = colours::of(cell);
    for (bits, line) in bitmaps.entry(key).or_insert_with(|| bitmap(key.0, key.1)).iter().zip(lines)
    {
        for (&is_set, pixel) in bits.iter().zip(line) {
            *pixel = if is_set { text } else { background };
        }
    }
}
