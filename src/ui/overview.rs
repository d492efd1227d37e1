//! A whole board as a heat map. Each pixel samples one cell, so a frame costs the same at any size.

use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Block;

use super::board::{self, strength};
use super::painter::{Painter, rect, sides};
use super::palette::{Palette, smoothly_along};
use crate::app::{Action, Window};
use crate::dungeon::{Pos, Size};
use crate::scene::{Board, BoardKind, Content, Scene};
use crate::text::{Ink, Phrase, width};

/// The rows of the title and the key to the colours.
const HEADINGS: usize = 2;

/// What a pixel stands for.
#[derive(Clone, Copy)]
enum Sample {
    Cell(Content),
    /// A room of some optimal path.
    Shaded,
    Trail(Ink),
}

struct HeatMap<'a> {
    board: &'a Board<'a>,
    size: Size,
    pixels: Size,
    /// The pixels in a row's height: two with half blocks and colours, and otherwise one.
    pixels_per_row: usize,
    left: usize,
    top: usize,
}

/// Draws `board` as a heat map. `close_up` is the part that the user has chosen to see in numbers.
pub fn draw(
    painter: &mut Painter,
    pane: Rect,
    scene: &Scene,
    board: &Board,
    close_up: Option<Window>,
) {
    let [x, y, width, height] = sides(pane);
    let size = board.border.around(scene.size);
    let pixels_per_row = if painter.theme.for_pictures().is_some() { 2 } else { 1 };
    let room = Size::new(height.saturating_sub(HEADINGS) * pixels_per_row, width.saturating_sub(2));
    let pixels = pixels_for(size, room);
    if pixels.rooms() == 0 {
        return;
    }
    let rows = pixels.rows.div_ceil(pixels_per_row);
    let (left, top) = (x + (width - pixels.cols) / 2, y + (height + HEADINGS - rows) / 2);
    let map = HeatMap { board, size, pixels, pixels_per_row, left, top };

    board::title(painter, rect(x, top - 2, width, 1), &board.title, &Phrase::default());
    map.draw_key(painter, rect(x, top - 1, width, 1));
    for pixel in pixels.positions() {
        let pos = scaled(pixel, pixels, size);
        let cell = (board.cell)(pos);
        // The dungeon keeps its terrain, since the optimal paths can cover most of it.
        let is_shaded = cell.is_shaded && board.kind == BoardKind::Table;
        let sample = if is_shaded { Sample::Shaded } else { Sample::Cell(cell.content) };
        map.paint(painter, pixel, sample);
        if let Some(room) = board.border.room_of(pos, scene.size)
            && pixel.row % pixels_per_row == 0
        {
            let zone = rect(left + pixel.col, top + pixel.row / pixels_per_row, 1, 1);
            painter.on_click(zone, Action::Point(room));
        }
    }
    map.draw_trails(painter);
    if let Some(window) = close_up.filter(|window| window.size != size) {
        map.draw_close_up_box(painter, window);
    }
    for &(pos, mark) in &board.marks {
        if pos == board.border.cell_of(scene.focus) || mark.explains_result() {
            let (x, y) = map.on_screen(pos);
            let glyph = if mark.explains_result() { '×' } else { '●' };
            painter.glyph(x, y, glyph, painter.theme.style(mark.ink()));
        }
    }
}

/// The size in pixels of the map of a board of this `size`, where there is this much `room`.
/// A small dungeon gets the same whole number of pixels for each room. A thin one is widened enough
/// to be read, but its rooms do not become stripes.
fn pixels_for(size: Size, room: Size) -> Size {
    /// A room's longer side is at most this many times its shorter side, or else `ALWAYS_ALLOWED`.
    const MAX_STRETCH: usize = 3;
    const ALWAYS_ALLOWED: usize = 8;
    let tall = room.rows / size.rows;
    let wide = room.cols / size.cols;
    let longest_side = (MAX_STRETCH * tall.min(wide)).max(ALWAYS_ALLOWED);
    let span = |cells: usize, room: usize| match room / cells {
        0 => room,
        side => cells * side.min(longest_side),
    };
    Size::new(span(size.rows, room.rows), span(size.cols, room.cols))
}

/// The cell of the grid `to` that lies under the middle of `pos` in the grid `from`, where both
/// grids cover the same ground.
fn scaled(pos: Pos, from: Size, to: Size) -> Pos {
    let middle = |at: usize, from: usize, to: usize| (2 * at + 1) * to / (2 * from);
    Pos::new(middle(pos.row, from.rows, to.rows), middle(pos.col, from.cols, to.cols))
}

fn is_unwritten(content: Content) -> bool {
    matches!(content, Content::Blank | Content::Unknown | Content::Forgotten)
}

impl HeatMap<'_> {
    /// The column and the row of the screen in which the cell at `pos` is drawn.
    fn on_screen(&self, pos: Pos) -> (usize, usize) {
        let pixel = scaled(pos, self.size, self.pixels);
        (self.left + pixel.col, self.top + pixel.row / self.pixels_per_row)
    }

    /// Draws one pixel of the map: in colour, or as a shading character where there are no
    /// pictures.
    fn paint(&self, painter: &mut Painter, pixel: Pos, sample: Sample) {
        let x = self.left + pixel.col;
        if let Some(palette) = &painter.theme.for_pictures() {
            return painter.pixel(x, 2 * self.top + pixel.row, self.colour(palette, sample));
        }
        let style = match sample {
            Sample::Trail(ink) => painter.theme.stroke(ink),
            _ => painter.theme.page(),
        };
        painter.glyph(x, self.top + pixel.row, self.shade(sample), style);
    }

    /// How far along its ramp `content` is, from 0 to 1. Most cells of a table lie near its lowest,
    /// so a square root spreads them out.
    fn heat(&self, content: Content) -> f64 {
        let share = strength(content, self.board.range);
        if matches!(content, Content::Room(_)) { share } else { share.sqrt() }
    }

    fn colour(&self, palette: &Palette, sample: Sample) -> Color {
        let (ramp, content) = match sample {
            Sample::Trail(ink) => return palette.colour_on_page(ink),
            Sample::Shaded => return palette.shade,
            Sample::Cell(content) if is_unwritten(content) => return palette.surface,
            Sample::Cell(Content::Dead) => return palette.demon_heat[1],
            Sample::Cell(room @ Content::Room(..0)) => (palette.demon_heat, room),
            Sample::Cell(room @ Content::Room(_)) => (palette.potion_heat, room),
            Sample::Cell(number) => (palette.cell_heat, number),
        };
        smoothly_along(ramp, self.heat(content))
    }

    /// The character that stands for `sample` where there are no colours.
    fn shade(&self, sample: Sample) -> char {
        let (shades, content) = match sample {
            Sample::Trail(Ink::Path) => return '█',
            Sample::Trail(_) => return '!',
            Sample::Shaded => return ':',
            Sample::Cell(content) if is_unwritten(content) => return '·',
            Sample::Cell(Content::Dead) => return 'x',
            Sample::Cell(room @ Content::Room(..0)) => (['-', '░', '▒'], room),
            Sample::Cell(room @ Content::Room(_)) => ([' ', '+', '+'], room),
            Sample::Cell(number) => ([' ', '░', '▒'], number),
        };
        let level = (self.heat(content) * shades.len() as f64) as usize;
        shades[level.min(shades.len() - 1)]
    }

    /// Draws each trail as a line through the middles of its rooms. Where rooms are large enough, a
    /// later one runs beside an earlier one and not over it.
    fn draw_trails(&self, painter: &mut Painter) {
        let has_lanes =
            self.pixels.rows >= 2 * self.size.rows && self.pixels.cols >= 2 * self.size.cols;
        for (index, trail) in self.board.trails.iter().enumerate() {
            let lane = if index > 0 && has_lanes { 1 } else { 0 };
            let middles = trail.rooms.iter().map(|&pos| scaled(pos, self.size, self.pixels));
            let mut middles = middles.map(|middle| Pos::new(middle.row - lane, middle.col - lane));
            let Some(mut pixel) = middles.next() else { continue };
            self.paint(painter, pixel, Sample::Trail(trail.ink));
            for goal in middles {
                while pixel.row < goal.row || pixel.col < goal.col {
                    pixel = pixel.after(pixel.way_to(goal));
                    self.paint(painter, pixel, Sample::Trail(trail.ink));
                }
            }
        }
    }

    /// Draws the key to the colours: the lowest value, the heats in order, and the highest.
    fn draw_key(&self, painter: &mut Painter, area: Rect) {
        const SWATCHES: usize = 12;
        let board = self.board;
        let (low, high) = self.board.range;
        let content =
            if board.kind == BoardKind::Dungeon { Content::Room } else { Content::Number };
        // The range of an unfinished table would give cells away.
        let corners = [Pos::START, self.size.princess()].map(|corner| (board.cell)(corner).content);
        let is_unfinished = corners.into_iter().any(is_unwritten);
        let [low_label, high_label] = match is_unfinished {
            true => ["low", "high"].map(String::from),
            false => [low, high].map(|value| content(value).to_string()),
        };
        let label = Ink::Muted.of(format!("{low_label} {:SWATCHES$} {high_label}", ""));
        let [x, y, whole, _] = sides(area);
        let Some(spare) = whole.checked_sub(width(&label)) else { return };
        painter.centred(area, &label);
        // The swatches are painted as a map of one row, in the space left between the labels.
        let swatches = Self { left: x + spare.div_ceil(2) + low_label.len() + 1, top: y, ..*self };
        for pixel in Size::new(1, SWATCHES).positions() {
            let above_low = (high as f64 - low as f64) * pixel.col as f64 / (SWATCHES - 1) as f64;
            let value = low.saturating_add(above_low as i64);
            swatches.paint(painter, pixel, Sample::Cell(content(value)));
        }
    }

    /// Draws a labelled box round the rooms of the close-up.
    fn draw_close_up_box(&self, painter: &mut Painter, Window { first, size }: Window) {
        const LABEL: &str = "close-up";
        let (left, top) = self.on_screen(first);
        let (right, bottom) =
            self.on_screen(Pos::new(first.row + size.rows - 1, first.col + size.cols - 1));
        let style = painter.theme.page().bold();
        let inside = right.saturating_sub(left + 1);
        if top < bottom {
            let frame = rect(left, top, inside + 2, bottom + 1 - top);
            painter.render(Block::bordered().border_style(style), frame);
        } else {
            painter.write(left, top, &format!("[{}]", "─".repeat(inside)), style);
        }
        let label_row = if top > self.top { top - 1 } else { bottom + 1 };
        let last_start = (self.left + self.pixels.cols).saturating_sub(LABEL.len());
        painter.write(left.min(last_start), label_row, LABEL, style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_fills_its_pane_unless_that_would_make_stripes() {
        let pixels = |rows, cols| pixels_for(Size::new(rows, cols), Size::new(32, 40));
        assert_eq!(pixels(2000, 2000), Size::new(32, 40));
        assert_eq!(pixels(3, 3), Size::new(30, 39));
        assert_eq!(pixels(1, 11), Size::new(9, 33));
        assert_eq!(pixels(500, 2), Size::new(32, 16));
    }
}
