//! Blocks, box lines and arrowheads as geometry. A font's own would leave gaps between the cells.

use ratatui::layout::{Rect, Size};

/// Within a cell, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Block(Rect),
    Line(Rect),
    /// Its corners go round clockwise.
    Triangle([Point; 3]),
}

pub type Point = (f32, f32);

/// `None` leaves the glyph to a font.
pub fn of(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    if glyph.is_ascii() {
        return None;
    }
    [block, lines, dashes, arrowhead].into_iter().find_map(|kind| kind(glyph, cell))
}

pub fn rule(cell: Size, twentieths_down: u16) -> Piece {
    let bottom = cell.height - cell.height * (20 - twentieths_down) / 20;
    line((0, cell.width), (bottom.saturating_sub(light(cell)), bottom))
}

fn place_in(glyphs: &str, glyph: char) -> Option<u16> {
    glyphs.chars().zip(0..).find_map(|(listed, place)| (listed == glyph).then_some(place))
}

/// A bar of a chart, so many eighths high.
fn block(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let top = (cell.height * (place_in("▇▆▅▄▃▂▁", glyph)? + 1) + 4) / 8;
    Some(vec![Piece::Block(Rect::new(0, top, cell.width, cell.height - top))])
}

/// The thickness of an ordinary line.
fn light(cell: Size) -> u16 {
    ((cell.width + 5) / 10).max(1)
}

/// Where a line that runs through the middle of `length` starts and ends, across its width.
fn middle(length: u16, thickness: u16) -> (u16, u16) {
    let start = length.saturating_sub(thickness) / 2;
    (start, (start + thickness).min(length))
}

fn line((left, right): (u16, u16), (top, bottom): (u16, u16)) -> Piece {
    Piece::Line(Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top)))
}

fn dashes(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let place = place_in("╌╎┄┆┈┊", glyph)?;
    let count = 2 + place / 2;
    let is_level = place % 2 == 0;
    let (length, breadth) =
        if is_level { (cell.width, cell.height) } else { (cell.height, cell.width) };
    let across = middle(breadth, light(cell));
    let dash = |index| {
        let start = length * index / count;
        let (from, to) = middle(length / count, length * 3 / 5 / count);
        let along = (start + from, start + to);
        if is_level { line(along, across) } else { line(across, along) }
    };
    Some((0..count).map(dash).collect())
}

/// It lies on the axis of a line, which a font's does not.
fn arrowhead(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let (dx, dy) =
        [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][usize::from(place_in("►▼◄▲", glyph)?)];
    let axis = |length| {
        let (from, to) = middle(length, light(cell));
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

fn lines(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    // A glyph's place in its list has a bit for each arm. A space stands where there is no glyph.
    let arms_in =
        |glyphs| place_in(glyphs, glyph).map(|bits| [1, 2, 4, 8].map(|arm| bits & arm != 0));
    let light = light(cell);
    if let Some(arms) = arms_in(" ╴╶─╵┘└┴╷┐┌┬│┤├┼").or_else(|| arms_in("     ╯╰  ╮╭"))
    {
        return Some(joint(arms, light, 0, cell));
    }
    if let Some(arms) = arms_in(" ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋") {
        // It has the parity of the light line, so that the two share a centre.
        return Some(joint(arms, light + 2 * (light / 2).max(1), 0, cell));
    }
    let arms = arms_in("   ═ ╝╚  ╗╔ ║")?;
    let gap = (light + light.div_ceil(2)) as i16;
    Some([joint(arms, light, gap, cell), joint(arms, light, -gap, cell)].concat())
}

/// Arms that go left, right, up and down from the middle, or from `inset` within a corner's bend.
fn joint([left, right, up, down]: [bool; 4], thickness: u16, inset: i16, cell: Size) -> Vec<Piece> {
    let band = |length, is_onward| {
        let start = middle(length, thickness).0;
        let start = start.saturating_add_signed(if is_onward { inset } else { -inset });
        (start.min(length), (start + thickness).min(length))
    };
    let (x, y) = (band(cell.width, right), band(cell.height, down));
    let arms = [
        left.then(|| line((0, x.1), y)),
        right.then(|| line((x.0, cell.width), y)),
        up.then(|| line(x, (0, y.1))),
        down.then(|| line(x, (y.0, cell.height))),
    ];
    arms.into_iter().flatten().collect()
}
