//! Blocks, box lines and arrowheads as geometry. A font's own would leave gaps between the cells.

use ratatui::layout::{Rect, Size};

/// A part of a glyph, measured from the top left corner of its cell.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Block(Rect),
    Line(Rect),
    /// Its corners go round clockwise.
    Triangle([Point; 3]),
}

pub type Point = (f32, f32);

/// The pieces of `glyph`, or `None` if it is left to a font.
pub fn of(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    if glyph.is_ascii() {
        return None;
    }
    [block, lines, dashes, arrowhead].into_iter().find_map(|kind| kind(glyph, cell))
}

/// A line across the cell, as for an underline.
pub fn rule(cell: Size, twentieths_down: u16) -> Piece {
    let bottom = cell.height - cell.height * (20 - twentieths_down) / 20;
    line((0, cell.width), (bottom.saturating_sub(thin(cell)), bottom))
}

fn index_in(glyphs: &str, glyph: char) -> Option<u16> {
    glyphs.chars().zip(0..).find_map(|(listed, index)| (listed == glyph).then_some(index))
}

/// The rectangle of a chart's bar, from `▁` to `▇`. `None` for any other glyph.
fn block(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let empty_eighths = index_in("▇▆▅▄▃▂▁", glyph)? + 1;
    // Half the divisor is added, to round to the nearest pixel.
    let top = (cell.height * empty_eighths + 4) / 8;
    Some(vec![Piece::Block(Rect::new(0, top, cell.width, cell.height - top))])
}

/// The thickness of an ordinary line: a tenth of the cell's width, rounded.
fn thin(cell: Size) -> u16 {
    ((cell.width + 5) / 10).max(1)
}

/// The start and end of a stretch `thickness` long that is centred in `length`.
fn middle(length: u16, thickness: u16) -> (u16, u16) {
    let start = length.saturating_sub(thickness) / 2;
    (start, (start + thickness).min(length))
}

fn line((left, right): (u16, u16), (top, bottom): (u16, u16)) -> Piece {
    Piece::Line(Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top)))
}

/// A line of two, three or four dashes, level or upright.
fn dashes(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let place = index_in("╌╎┄┆┈┊", glyph)?;
    let count = 2 + place / 2;
    let is_level = place % 2 == 0;
    let (length, breadth) =
        if is_level { (cell.width, cell.height) } else { (cell.height, cell.width) };
    let across = middle(breadth, thin(cell));
    let dash = |index| {
        let start = length * index / count;
        // A dash fills three fifths of its share of the line.
        let (from, to) = middle(length / count, length * 3 / 5 / count);
        let along = (start + from, start + to);
        if is_level { line(along, across) } else { line(across, along) }
    };
    Some((0..count).map(dash).collect())
}

/// An arrowhead whose tip is on the axis of a box line. A font's arrowhead is off that axis.
fn arrowhead(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let (dx, dy) = match glyph {
        '►' => (1.0, 0.0),
        '▼' => (0.0, 1.0),
        '◄' => (-1.0, 0.0),
        '▲' => (0.0, -1.0),
        _ => return None,
    };
    let axis = |length| {
        let (from, to) = middle(length, thin(cell));
        f32::from(from + to) / 2.0
    };
    let x = axis(cell.width);
    let y = axis(cell.height);
    let reach = axis(cell.width);
    let corner = |ahead: f32, right: f32| {
        (x + reach * (ahead * dx - right * dy), y + reach * (ahead * dy + right * dx))
    };
    Some(vec![Piece::Triangle([corner(1.0, 0.0), corner(-1.0, 1.0), corner(-1.0, -1.0)])])
}

/// A box-drawing character: thin, heavy or double.
fn lines(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    // A glyph's index in its list has a bit for each arm: 1 left, 2 right, 4 up and 8 down.
    // A space stands where there is no glyph.
    let arms_in =
        |glyphs| index_in(glyphs, glyph).map(|bits| [1, 2, 4, 8].map(|arm| bits & arm != 0));
    let thin = thin(cell);
    let no_inset = 0;
    if let Some(arms) = arms_in(" ╴╶─╵┘└┴╷┐┌┬│┤├┼").or_else(|| arms_in("     ╯╰  ╮╭"))
    {
        return Some(box_arms(arms, thin, no_inset, cell));
    }
    if let Some(arms) = arms_in(" ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋") {
        // A heavy line is thicker by an even number, so that it shares a centre with a thin one.
        let heavy = thin + 2 * (thin / 2).max(1);
        return Some(box_arms(arms, heavy, no_inset, cell));
    }
    let arms = arms_in("   ═ ╝╚  ╗╔ ║")?;
    let gap = (thin + thin.div_ceil(2)) as i16;
    Some([box_arms(arms, thin, gap, cell), box_arms(arms, thin, -gap, cell)].concat())
}

/// The strokes of a box-drawing character, from where they meet to each side of the cell that has
/// an arm. They meet in the middle, moved by `inset` towards the inside of a corner. A double line
/// is drawn twice, with opposite insets.
fn box_arms(
    [left, right, up, down]: [bool; 4],
    thickness: u16,
    inset: i16,
    cell: Size,
) -> Vec<Piece> {
    let band = |length, goes_right_or_down| {
        let start = middle(length, thickness).0;
        let start = start.saturating_add_signed(if goes_right_or_down { inset } else { -inset });
        (start.min(length), (start + thickness).min(length))
    };
    let (x_start, x_end) = band(cell.width, right);
    let (y_start, y_end) = band(cell.height, down);
    let arms = [
        left.then(|| line((0, x_end), (y_start, y_end))),
        right.then(|| line((x_start, cell.width), (y_start, y_end))),
        up.then(|| line((x_start, x_end), (0, y_end))),
        down.then(|| line((x_start, x_end), (y_start, cell.height))),
    ];
    arms.into_iter().flatten().collect()
}
