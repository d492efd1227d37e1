//! A whole board as a heat map. Each pixel samples one cell, so a frame costs the same at any size.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::painter::{Painter, rect, sides};
use super::theme::{DEMON_HEAT, NUMBER_HEAT, POTION_HEAT, TRAIL_HEAT};
use crate::app::{Action, Window};
use crate::dungeon::{Grid, Pos, Size};
use crate::scene::{Board, Content, Scene};
use crate::text::{Ink, Phrase, phrase};

#[derive(Clone, Copy)]
struct Heat {
    colour: Color,
    /// What stands for it where there are no half blocks or no colours.
    shade: char,
}

const TRAIL: Heat = Heat { colour: Color::Indexed(TRAIL_HEAT), shade: '█' };

fn heat(content: Content, (low, high): (i64, i64)) -> Option<Heat> {
    let (ramp, share, shades) = match content {
        Content::Blank | Content::Unknown | Content::Forgotten => return None,
        Content::Dead => return Some(Heat { colour: Color::Indexed(DEMON_HEAT[1]), shade: 'x' }),
        Content::Room(value @ 0..) => {
            (POTION_HEAT, value as f64 / high.max(1) as f64, [' ', '+', '+'])
        }
        Content::Room(value) => (DEMON_HEAT, value as f64 / low as f64, ['-', '░', '▒']),
        Content::Number(number) | Content::Times(number) | Content::Pair(number, _) => (
            NUMBER_HEAT,
            ((number - low) as f64 / (high - low).max(1) as f64).sqrt(),
            [' ', '░', '▒'],
        ),
    };
    let level = |levels: usize| ((share * levels as f64) as usize).min(levels - 1);
    Some(Heat {
        colour: Color::Indexed(ramp[level(ramp.len())]),
        shade: shades[level(shades.len())],
    })
}

/// Carries a position between two grids that cover the same ground.
fn scaled(pos: Pos, from: Size, to: Size) -> Pos {
    let middle = |at: usize, from: usize, to: usize| (2 * at + 1) * to / (2 * from);
    Pos::new(middle(pos.row, from.rows, to.rows), middle(pos.col, from.cols, to.cols))
}

pub fn draw(
    painter: &mut Painter,
    pane: Rect,
    scene: &Scene,
    board: &Board,
    title: &Phrase,
    window: Option<Window>,
    ascii: bool,
) {
    let ([x, y, width, height], size) = (sides(pane), scene.size);
    let per_row = if ascii || !painter.theme.has_colour() { 1 } else { 2 };
    let room = Size::new(height.saturating_sub(2) * per_row, width.saturating_sub(2));
    // A small dungeon gets the same whole number of pixels for each room.
    let span = |cells: usize, room: usize| if cells < room { room - room % cells } else { room };
    let pixels = Size::new(span(size.rows, room.rows), span(size.cols, room.cols));
    if pixels.rooms() == 0 {
        return;
    }
    let mut map = Grid::from_fn(pixels, |pixel| {
        let pos = scaled(pixel, pixels, size);
        let is_on_trail = board.trails.last().is_some_and(|trail| trail.contains(pos));
        if is_on_trail { Some(TRAIL) } else { heat((board.cell)(pos).content, board.range) }
    });
    for &pos in board.trails.iter().flat_map(|trail| trail.rooms.iter()) {
        map[scaled(pos, size, pixels)] = Some(TRAIL);
    }

    let rows = pixels.rows.div_ceil(per_row);
    let (left, top) = (x + (width - pixels.cols) / 2, y + (height + 2 - rows) / 2);
    painter.centred(rect(x, top - 2, width, 1), title);
    scale(painter, rect(x, top - 1, width, 1), board, size, per_row);
    for Pos { row, col } in Size::new(rows, pixels.cols).positions() {
        let [upper, lower] = [0, per_row - 1].map(|half| Pos::new(row * per_row + half, col));
        let (glyph, style) = blend(painter, map[upper], map.get(lower).flatten(), per_row);
        painter.glyph(left + col, top + row, glyph, style);
        painter.on_click(
            rect(left + col, top + row, 1, 1),
            Action::Point(scaled(upper, pixels, size)),
        );
    }

    let on_screen = |pos| {
        let pixel = scaled(pos, size, pixels);
        (left + pixel.col, top + pixel.row / per_row)
    };
    if let Some(Window { first, size: shown }) = window.filter(|window| window.size != size) {
        outline(
            painter,
            on_screen(first),
            on_screen(Pos::new(first.row + shown.rows - 1, first.col + shown.cols - 1)),
        );
    }
    for &(pos, mark) in
        board.marks.iter().filter(|(pos, mark)| *pos == scene.focus || mark.ink() == Ink::Critical)
    {
        let (x, y) = on_screen(pos);
        painter.glyph(
            x,
            y,
            if mark.ink() == Ink::Critical { '!' } else { '●' },
            painter.theme.style(mark.ink()),
        );
    }
}

fn blend(
    painter: &Painter,
    upper: Option<Heat>,
    lower: Option<Heat>,
    per_row: usize,
) -> (char, Style) {
    let coloured = |heat: Heat| Style::new().fg(heat.colour);
    match (upper, lower) {
        (None, None) => ('·', painter.theme.style(Ink::Muted)),
        (Some(heat), _) if per_row == 1 => (heat.shade, Style::new()),
        (Some(upper), Some(lower)) => ('▀', coloured(upper).bg(lower.colour)),
        (Some(upper), None) => ('▀', coloured(upper)),
        (None, Some(lower)) => ('▄', coloured(lower)),
    }
}

/// The lowest value, the heats in order, and the highest.
fn scale(painter: &mut Painter, area: Rect, board: &Board, size: Size, per_row: usize) {
    const SWATCHES: i64 = 10;
    let (low, high) = board.range;
    let content = if board.knight.is_some() { Content::Room } else { Content::Number };
    // The range of an unfinished table would give cells away.
    let is_finished = [Pos::START, size.princess()]
        .iter()
        .all(|&corner| heat((board.cell)(corner).content, board.range).is_some());
    let [low_label, high_label] = [(low, "low"), (high, "high")]
        .map(|(value, word)| if is_finished { content(value).to_string() } else { word.into() });
    let label = phrase![
        Ink::Muted.of(format!("{low_label} {} {high_label}", " ".repeat(SWATCHES as usize)))
    ];
    let [x, y, width, _] = sides(area);
    let Some(spare) = width.checked_sub(super::painter::width(&label)) else { return };
    painter.centred(area, &label);
    for index in 0..SWATCHES {
        let heat = heat(content(low + (high - low) * index / (SWATCHES - 1)), board.range);
        let (glyph, style) = blend(painter, heat, heat, per_row);
        painter.glyph(
            x + spare.div_ceil(2) + low_label.len() + 1 + index as usize,
            y,
            glyph,
            style,
        );
    }
}

/// The cells that the numbers would show.
fn outline(painter: &mut Painter, (left, top): (usize, usize), (right, bottom): (usize, usize)) {
    let style = painter.theme.style(Ink::Loser);
    let style = style.bg.map_or(style, |colour| Style::new().fg(colour));
    let (left, is_flat) = (left.min(right.saturating_sub(1)), top == bottom);
    for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
        let glyph = match (x == left, x == right, y == top, y == bottom) {
            (true, ..) if is_flat => '[',
            (_, true, ..) if is_flat => ']',
            (true, _, true, _) => '┌',
            (_, true, true, _) => '┐',
            (true, _, _, true) => '└',
            (_, true, _, true) => '┘',
            (true, ..) | (_, true, ..) => '│',
            (.., true, _) | (.., true) if !is_flat => '─',
            _ => continue,
        };
        painter.glyph(x, y, glyph, style);
    }
}
