//! A picture as SVG elements, in three layers: fills, then lines, then words.
//!
//! Each layer is of the cells in `area`, measured from that area's corner. `paint` gives the
//! attribute that sets a colour.

use std::collections::BTreeMap;

use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::Modifier;

use super::font::BASELINE;
use super::shapes::Piece;
use super::{CELL, Glyph, Picture};
use crate::export::markup::escaped;

/// The attributes of all text. Each of these fonts is 0.6 of its size wide, so its letters keep to
/// the cells even in a viewer that ignores `textLength`, as librsvg does.
pub const LETTERING: &str = "font-family=\"'DejaVu Sans Mono', Menlo, 'Liberation Mono', \
    'Courier New', monospace\" font-size=\"16.61\" text-anchor=\"middle\"";

/// The top left corner of the cell `at`, measured from that of `area`.
fn corner(at: Position, area: Rect) -> Position {
    Position::new((at.x - area.x) * CELL.width, (at.y - area.y) * CELL.height)
}

/// The geometry of the glyphs in `area`, each piece in its place and with its colour.
fn pieces<C: Copy>(picture: &Picture<C>, area: Rect) -> impl Iterator<Item = (C, Piece)> {
    let glyphs = area.positions().filter_map(|at| Some((at, picture[at].glyph.as_ref()?)));
    glyphs.flat_map(move |(at, glyph)| {
        let Position { x, y } = corner(at, area);
        let offset = Offset { x: x.into(), y: y.into() };
        let moved = move |piece| match piece {
            Piece::Block(rect) => Piece::Block(rect.offset(offset)),
            Piece::Line(rect) => Piece::Line(rect.offset(offset)),
            Piece::Triangle(corners) => {
                Piece::Triangle(corners.map(|(dx, dy)| (f32::from(x) + dx, f32::from(y) + dy)))
            }
        };
        glyph.pieces(CELL).into_iter().map(move |piece| (glyph.colour, moved(piece)))
    })
}

/// SVG paths for the backgrounds and blocks in `area`, which must be drawn with crisp edges so that
/// no seam shows. `ground` is the colour that lies under them already.
pub fn fills<C: Copy + Ord>(
    picture: &Picture<C>,
    area: Rect,
    ground: C,
    mut paint: impl FnMut(C) -> String,
) -> String {
    let half = CELL.height / 2;
    let mut squares = BTreeMap::<C, Vec<Rect>>::new();
    for at in area.positions() {
        let Position { x, y } = corner(at, area);
        for (colour, top) in picture[at].halves.into_iter().zip([y, y + half]) {
            if colour != ground {
                squares.entry(colour).or_default().push(Rect::new(x, top, CELL.width, half));
            }
        }
    }

    let mut blocks = BTreeMap::<C, Vec<Rect>>::new();
    for (colour, piece) in pieces(picture, area) {
        if let Piece::Block(rect) = piece {
            blocks.entry(colour).or_default().push(rect);
        }
    }
    let layers = squares.into_iter().chain(blocks);
    layers.map(|(colour, rects)| path(&paint(colour), &outlines(rects))).collect()
}

/// SVG paths for the box lines and arrowheads in `area`. They are apart from the [`fills`], whose
/// crisp edges would lose a line that is thinner than a pixel. `paint` gives the attribute for a
/// colour.
pub fn lines<C: Copy + Ord>(
    picture: &Picture<C>,
    area: Rect,
    mut paint: impl FnMut(C) -> String,
) -> String {
    let mut by_colour = BTreeMap::<C, (Vec<Rect>, String)>::new();
    for (colour, piece) in pieces(picture, area) {
        match piece {
            Piece::Line(rect) => {
                let (rects, _) = by_colour.entry(colour).or_default();
                rects.push(rect);
            }
            Piece::Triangle([(ax, ay), (bx, by), (cx, cy)]) => {
                let (_, triangles) = by_colour.entry(colour).or_default();
                *triangles += &format!("M{ax} {ay} {bx} {by} {cx} {cy}z");
            }
            Piece::Block(_) => {}
        }
    }
    let mut paths = String::new();
    for (colour, (rects, triangles)) in by_colour {
        paths += &path(&paint(colour), &(outlines(rects) + &triangles));
    }
    paths
}

fn path(paint: &str, outline: &str) -> String {
    format!(r#"<path {paint} d="{outline}"/>"#)
}

/// The data of a path that fills `rects`. Neighbours are joined, first along the rows and then
/// down.
fn outlines(mut rects: Vec<Rect>) -> String {
    rects.retain(|rect| !rect.is_empty());
    rects.sort_by_key(|rect| (rect.y, rect.height, rect.x));
    join(&mut rects, |a, b| (a.y, a.height) == (b.y, b.height) && b.x <= a.right());
    rects.sort_by_key(|rect| (rect.x, rect.width, rect.y));
    join(&mut rects, |a, b| (a.x, a.width) == (b.x, b.width) && b.y <= a.bottom());
    let outline = |Rect { x, y, width, height }| format!("M{x} {y}h{width}v{height}H{x}z");
    rects.into_iter().map(outline).collect()
}

/// Merges each rectangle into the one before it, if it `continues` that one.
fn join(rects: &mut Vec<Rect>, continues: fn(Rect, Rect) -> bool) {
    rects.dedup_by(|next, kept| {
        let is_joined = continues(*kept, *next);
        if is_joined {
            *kept = kept.union(*next);
        }
        is_joined
    });
}

/// SVG `<text>` elements for the letters in `area`, to stand in a group with [`LETTERING`].
pub fn words<C: Copy + Ord>(
    picture: &Picture<C>,
    area: Rect,
    mut paint: impl FnMut(C) -> String,
) -> String {
    let mut elements = String::new();
    for (start, glyph) in area.rows().flat_map(|row| text_runs(picture, row)) {
        let cells = if glyph.symbol.is_ascii() { glyph.symbol.len() } else { 1 };
        let width = cells as u16 * CELL.width;
        let Position { x, y } = corner(start, area);
        let (x, y) = (x + width / 2, y + (f32::from(CELL.height) * BASELINE).round() as u16);
        let length = if cells > 1 { format!(r#" textLength="{width}""#) } else { String::new() };
        let face = match glyph.modifier {
            modifier if modifier.contains(Modifier::BOLD) => r#" font-weight="bold""#,
            modifier if modifier.contains(Modifier::ITALIC) => r#" font-style="italic""#,
            _ => "",
        };
        let paint = paint(glyph.colour);
        let text = escaped(&glyph.symbol);
        elements += &format!(r#"<text x="{x}" y="{y}" {paint}{length}{face}>{text}</text>"#);
    }
    elements
}

/// Joins a row's letters into runs of one style. Viewers collapse two spaces into one, so a
/// run ends there, and a symbol outside ASCII stands alone, since it may come from any font.
fn text_runs<C: Copy + Eq>(picture: &Picture<C>, row: Rect) -> Vec<(Position, Glyph<C>)> {
    let mut text_runs: Vec<(Position, Glyph<C>)> = Vec::new();
    for at in row.positions() {
        let Some(glyph) = picture[at].glyph.as_ref().filter(|it| it.is_lettering()) else {
            continue;
        };
        if let Some((start, run)) = text_runs.last_mut()
            && (run.colour, run.modifier) == (glyph.colour, glyph.modifier)
            && run.symbol.is_ascii()
            && glyph.symbol.is_ascii()
            && let gap @ 0..=1 = usize::from(at.x - start.x) - run.symbol.len()
        {
            run.symbol += &(" ".repeat(gap) + &glyph.symbol);
        } else {
            text_runs.push((at, glyph.clone()));
        }
    }
    text_runs
}
