//! DejaVu Sans Mono, which is built in so that a picture is the same on every machine.

use ab_glyph::{Font, FontRef, GlyphId, point};
use anyhow::Result;
use ratatui::layout::Size;
use ratatui::style::Modifier;

/// How far down its cell a letter stands.
pub const BASELINE: f32 = 0.775;
const MISSING: GlyphId = GlyphId(0);

pub struct Fonts {
    regular: FontRef<'static>,
    bold: FontRef<'static>,
    italic: FontRef<'static>,
}

impl Fonts {
    pub fn load() -> Result<Self> {
        Ok(Self {
            regular: FontRef::try_from_slice(dejavu::sans_mono::regular())?,
            bold: FontRef::try_from_slice(dejavu::sans_mono::bold())?,
            italic: FontRef::try_from_slice(dejavu::sans_mono::oblique())?,
        })
    }

    pub fn lacks(&self, glyph: char) -> bool {
        self.regular.glyph_id(glyph) == MISSING
    }

    /// Tells `cover` how much of each pixel the glyph covers. A pixel may lie outside the cell.
    pub fn draw(
        &self,
        glyph: char,
        modifier: Modifier,
        cell: Size,
        mut cover: impl FnMut(i32, i32, f32),
    ) {
        let wanted = match modifier {
            _ if modifier.contains(Modifier::BOLD) => &self.bold,
            _ if modifier.contains(Modifier::ITALIC) => &self.italic,
            _ => &self.regular,
        };
        let font = if wanted.glyph_id(glyph) == MISSING { &self.regular } else { wanted };
        let advance = font.h_advance_unscaled(font.glyph_id('0'));
        let scale = f32::from(cell.width) * font.height_unscaled() / advance;
        let origin = point(0.0, (f32::from(cell.height) * BASELINE).round());
        let placed = font.glyph_id(glyph).with_scale_and_position(scale, origin);
        if let Some(outline) = font.outline_glyph(placed) {
            let corner = outline.px_bounds().min;
            let (left, top) = (corner.x as i32, corner.y as i32);
            outline.draw(|x, y, coverage| cover(left + x as i32, top + y as i32, coverage));
        }
    }
}
