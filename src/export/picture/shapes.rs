//! Blocks, box lines and arrowheads as geometry. A font's own would leave gaps between the cells.

use ratatui::layout::{Position, Rect, Size};

/// Within a cell, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Block(Rect),
    Line(Rect),
    Bend(Bend),
    /// Its corners go round clockwise.
    Triangle([Point; 3]),
}

pub type Point = (f32, f32);

/// A quarter of a ring.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub centre: Position,
    pub outer_radius: u16,
    pub inner_radius: u16,
    /// Which way it lies from its centre, as 1 or -1 on each axis.
    pub towards: (i32, i32),
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Light,
    Heavy,
    Double,
}

/// `None` leaves the glyph to a font.
pub fn of(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    if glyph.is_ascii() {
        return None;
    }
    [blocks, lines, rounded, dashes, arrowhead].into_iter().find_map(|kind| kind(glyph, cell))
}

pub fn rule(cell: Size, twentieths_down: u16) -> Piece {
    let bottom = cell.height - cell.height * (20 - twentieths_down) / 20;
    line((0, cell.width), (bottom.saturating_sub(thickness(Weight::Light, cell)), bottom))
}

fn place_in(glyphs: &str, glyph: char) -> Option<u16> {
    glyphs.chars().zip(0..).find_map(|(listed, place)| (listed == glyph).then_some(place))
}

fn blocks(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    // The edges are in eighths of the cell.
    let block = |left: u16, top: u16, right: u16, bottom: u16| {
        let [left, right] = [left, right].map(|eighths| (cell.width * eighths + 4) / 8);
        let [top, bottom] = [top, bottom].map(|eighths| (cell.height * eighths + 4) / 8);
        Piece::Block(Rect::new(left, top, right - left, bottom - top))
    };
    if let Some(place) = place_in("▇▆▅▄▃▂▁", glyph) {
        return Some(vec![block(0, place + 1, 8, 8)]);
    }
    if let Some(place) = place_in("▏▎▍▌▋▊▉", glyph) {
        return Some(vec![block(0, 0, place + 1, 8)]);
    }
    match glyph {
        '▔' => Some(vec![block(0, 0, 8, 1)]),
        '▕' => Some(vec![block(7, 0, 8, 8)]),
        _ => {
            // A glyph's place in this list has a bit for each of its quarters.
            let bits = place_in(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", glyph)?;
            let quarters = [(0, 0), (4, 0), (0, 4), (4, 4)].into_iter().enumerate();
            let filled = quarters.filter(|(bit, _)| bits >> bit & 1 == 1);
            Some(filled.map(|(_, (x, y))| block(x, y, x + 4, y + 4)).collect())
        }
    }
}

/// Every weight has the parity of the light one, so that all share a centre.
fn thickness(weight: Weight, cell: Size) -> u16 {
    let light = ((cell.width + 5) / 10).max(1);
    match weight {
        Weight::Light => light,
        Weight::Heavy => light + 2 * (light / 2).max(1),
        Weight::Double => light + 2 * (light + light.div_ceil(2)),
    }
}

/// Where a line that runs through the middle of `length` starts and ends, across its width.
fn middle(length: u16, thickness: u16) -> (u16, u16) {
    let start = length.saturating_sub(thickness) / 2;
    (start, (start + thickness).min(length))
}

fn line((left, right): (u16, u16), (top, bottom): (u16, u16)) -> Piece {
    Piece::Line(Rect::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top)))
}

fn rounded(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let place = place_in("╭╮╰╯", glyph)?;
    let (goes_right, goes_down) = (place % 2 == 0, place < 2);
    let light = thickness(Weight::Light, cell);
    let (upright, level) = (middle(cell.width, light), middle(cell.height, light));
    let radius = upright.1;
    let x = if goes_right { upright.0 + radius } else { 0 };
    let y = if goes_down { level.0 + radius } else { level.1.saturating_sub(radius) };
    Some(vec![
        Piece::Bend(Bend {
            centre: Position::new(x, y),
            outer_radius: radius,
            inner_radius: upright.0,
            towards: (if goes_right { -1 } else { 1 }, if goes_down { -1 } else { 1 }),
        }),
        line(if goes_right { (x, cell.width) } else { (0, x) }, level),
        line(upright, if goes_down { (y, cell.height) } else { (0, y) }),
    ])
}

fn dashes(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let place = place_in("╌╎┄┆┈┊", glyph)?;
    let count = 2 + place / 2;
    let is_level = place % 2 == 0;
    let (length, breadth) =
        if is_level { (cell.width, cell.height) } else { (cell.height, cell.width) };
    let across = middle(breadth, thickness(Weight::Light, cell));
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
        let (from, to) = middle(length, thickness(Weight::Light, cell));
        f32::from(from + to) / 2.0
    };
    let (x, y, reach) = (axis(cell.width), axis(cell.height), axis(cell.width));
    let corner = |ahead: f32, right: f32| {
        (x + reach * (ahead * dx - right * dy), y + reach * (ahead * dy + right * dx))
    };
    Some(vec![Piece::Triangle([corner(1.0, 0.0), corner(-1.0, 1.0), corner(-1.0, -1.0)])])
}

/// The weights of the arms that go left, right, up and down.
fn arms(glyph: char) -> Option<[Option<Weight>; 4]> {
    // A glyph's place in its list has a bit for each arm. A space stands where there is no glyph.
    const FAMILIES: [(Weight, Weight, &str); 7] = [
        (Weight::Light, Weight::Light, " ╴╶─╵┘└┴╷┐┌┬│┤├┼"),
        (Weight::Heavy, Weight::Heavy, " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋"),
        (Weight::Double, Weight::Double, "   ═ ╝╚╩ ╗╔╦║╣╠╬"),
        (Weight::Heavy, Weight::Light, "     ┙┕┷ ┑┍┯ ┥┝┿"),
        (Weight::Light, Weight::Heavy, "     ┚┖┸ ┒┎┰ ┨┠╂"),
        (Weight::Double, Weight::Light, "     ╛╘╧ ╕╒╤ ╡╞╪"),
        (Weight::Light, Weight::Double, "     ╜╙╨ ╖╓╥ ╢╟╫"),
    ];
    FAMILIES.into_iter().find_map(|(level, upright, glyphs)| {
        let bits = place_in(glyphs, glyph)?;
        let weights = [level, level, upright, upright];
        Some(std::array::from_fn(|arm| (bits >> arm & 1 == 1).then_some(weights[arm])))
    })
}

fn lines(glyph: char, cell: Size) -> Option<Vec<Piece>> {
    let [left, right, up, down] = arms(glyph)?;
    let level = strokes([left, right], [up, down], (cell.width, cell.height), cell);
    let upright = strokes([up, down], [left, right], (cell.height, cell.width), cell);
    let level = level.into_iter().map(|[along, across]| line(along, across));
    Some(level.chain(upright.into_iter().map(|[along, across]| line(across, along))).collect())
}

/// The strokes of two opposite arms, each as its extent along them and its extent across.
fn strokes(
    arms: [Option<Weight>; 2],
    crossing: [Option<Weight>; 2],
    (length, breadth): (u16, u16),
    cell: Size,
) -> Vec<[(u16, u16); 2]> {
    let Some(weight) = arms[0].or(arms[1]) else { return Vec::new() };
    let light = thickness(Weight::Light, cell);
    let band = middle(breadth, thickness(weight, cell));
    let joint = middle(length, thickness(crossing[0].or(crossing[1]).unwrap_or(weight), cell));
    // A rail of a double line stops at the first rail that it meets.
    let rails = match weight {
        Weight::Double => vec![
            ((band.0, band.0 + light), crossing[0] == Some(Weight::Double)),
            ((band.1.saturating_sub(light), band.1), crossing[1] == Some(Weight::Double)),
        ],
        _ => vec![(band, false)],
    };
    let mut strokes = Vec::new();
    for (across, stops_short) in rails {
        let (first_ends, second_starts) = match stops_short {
            true => (joint.0 + light, joint.1.saturating_sub(light)),
            false => (joint.1, joint.0),
        };
        strokes.extend(arms[0].map(|_| [(0, first_ends), across]));
        strokes.extend(arms[1].map(|_| [(second_starts, length), across]));
    }
    strokes
}
