//! The boards of every slide. They are cut into tiles, and a tile that recurs is stored once.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::styles::{BACKGROUNDS, Shade};
use crate::app::{App, Body};
use crate::dungeon::Pos;
use crate::export::markup::escaped;
use crate::export::picture::{Picture, Spot, bounds, in_units, vector};
use crate::scene::{Board, Content, Scene};
use crate::ui::{self, Audience};

const TILE: Size = Size::new(16, 4);
/// Beyond this the numbers would be too small to read, so the boards scroll as on a screen.
const LARGEST: Size = Size::new(200, 56);

#[derive(Default)]
pub struct Gallery {
    /// SVG, with the number in its `id`.
    groups: BTreeMap<String, usize>,
    /// Each colour, with the number in its class.
    pub shades: BTreeMap<Shade, usize>,
    drawings: usize,
}

/// The boards at one step.
pub struct Drawing {
    number: usize,
    svg: String,
    /// Where it can be cut in two, to be stacked on a narrow screen.
    seam: Option<u16>,
    /// The cells that have anything in them, on each side of the seam.
    inked: [Option<Rect>; 2],
    /// For those who cannot see it.
    description: String,
}

impl Gallery {
    /// Draws on a screen of size `least`, or a larger one if the dungeon needs it.
    /// `None` if the app shows no boards.
    pub fn draw(&mut self, app: &mut App, least: Size) -> Option<Drawing> {
        let description = match app.view() {
            Body::Stage(stage) => described(&stage.scene, stage.hides_table),
            _ => return None,
        };
        let size = size_for_whole_dungeon(app, least);
        let mut seam = None;
        let [dark, light] = BACKGROUNDS.map(|background| {
            app.session.settings.background = background;
            let mut buffer = Buffer::empty(size.into());
            seam = ui::draw(app, &mut buffer, Audience::Boards).seam;
            Picture::of(&buffer, background)
        });
        let picture = Picture::paired(dark, light);
        let blank = Spot { halves: picture[Position::ORIGIN].halves, glyph: None };
        let is_inked = |at: &Position| picture[*at] != blank;

        let mut paint = |shade| format!(r#"class="c{}""#, number_in(&mut self.shades, shade));
        let mut placed = |svg: String, area| {
            if svg.is_empty() {
                return svg;
            }
            let Rect { x, y, .. } = in_units(area);
            format!(r##"<use href="#g{}" x="{x}" y="{y}"/>"##, number_in(&mut self.groups, svg))
        };
        let mut fills = String::new();
        let mut words = String::new();
        for tile in tiles(picture.area).filter(|tile| tile.positions().any(|at| is_inked(&at))) {
            fills += &placed(vector::fills(&picture, tile, blank.halves[0], &mut paint), tile);
            words += &placed(vector::words(&picture, tile, &mut paint), tile);
        }
        // Lines are not tiled, since their soft edges would show the joins.
        let lines = placed(vector::lines(&picture, picture.area, paint), picture.area);
        let svg = format!(r#"<g shape-rendering="crispEdges">{fills}</g>{lines}{words}"#);
        self.drawings += 1;

        let inked = [true, false].map(|is_left| {
            let is_on_side = |at: &Position| seam.is_none_or(|seam| at.x < seam) == is_left;
            bounds(picture.area.positions().filter(is_on_side).filter(is_inked))
        });
        Some(Drawing { number: self.drawings, svg, seam, inked, description })
    }

    pub fn definitions(&self) -> String {
        let group = |(svg, number)| format!("<g id=\"g{number}\">{svg}</g>\n");
        let groups: String = self.groups.iter().map(group).collect();
        format!("<svg hidden><defs>\n{groups}</defs></svg>")
    }
}

/// A new thing takes the next number.
fn number_in<T: Ord>(numbers: &mut BTreeMap<T, usize>, thing: T) -> usize {
    let unused = numbers.len();
    *numbers.entry(thing).or_insert(unused)
}

/// Fewer columns make the letters larger. The full width is kept where the rooms need it, or where
/// it is what turns their numbers into large numerals.
pub fn legible_size(app: &App, full: Size) -> Size {
    /// In both boards together, with the arrows between the cells.
    const COLUMNS_A_ROOM: usize = 16;
    let narrow = Size::new((full.width * 3 / 4).max(ui::SMALLEST.0), full.height);
    let small_digits = |size: Size| {
        let mut buffer = Buffer::empty(size.into());
        ui::draw(app, &mut buffer, Audience::Boards);
        buffer.content.iter().filter(|cell| cell.symbol().parse::<u8>().is_ok()).count()
    };
    let is_crowded = app.session.solved.size().cols * COLUMNS_A_ROOM > narrow.width.into();
    if is_crowded || small_digits(full) < small_digits(narrow) { full } else { narrow }
}

fn size_for_whole_dungeon(app: &App, least: Size) -> Size {
    let larger = |size: &Size| Some(Size::new(size.width + 14, size.height + 5));
    let is_legible = |size: &Size| size.width <= LARGEST.width && size.height <= LARGEST.height;
    let shows_all = |&size: &Size| {
        let drawn = ui::draw(app, &mut Buffer::empty(size.into()), Audience::Boards);
        drawn.window.is_some_and(|window| window.size == app.session.solved.size())
    };
    let mut sizes = std::iter::successors(Some(least), larger).take_while(is_legible);
    sizes.find(shows_all).unwrap_or(least)
}

fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    (0..area.height).step_by(TILE.height.into()).flat_map(move |y| {
        let tile = move |x| Rect::new(x, y, TILE.width, TILE.height).intersection(area);
        (0..area.width).step_by(TILE.width.into()).map(tile)
    })
}

/// The boards, row by row if they are small enough to listen to.
fn described(scene: &Scene, hides_table: bool) -> String {
    const MAX_DESCRIBED_ROOMS: usize = 36;
    let board = |board: &Board| {
        if scene.size.rooms() > MAX_DESCRIBED_ROOMS {
            return format!("{}, {}.", board.title, scene.size);
        }
        let cell = |row, col| match (board.cell)(Pos::new(row, col)).content {
            Content::Blank => "empty".into(),
            content => content.to_string(),
        };
        let row =
            |row| (0..scene.size.cols).map(|col| cell(row, col)).collect::<Vec<_>>().join(", ");
        let rows: Vec<_> = (0..scene.size.rows).map(row).collect();
        format!("{}: {}.", board.title, rows.join("; "))
    };
    let shown = [&scene.dungeon, &scene.table].into_iter().take(if hides_table { 1 } else { 2 });
    shown.map(board).collect::<Vec<_>>().join(" ")
}

/// The part of the screen that some drawings use. They share it, so that they hold still.
pub struct Crop {
    sides: [Option<Rect>; 2],
}

impl Crop {
    pub fn around<'a>(drawings: impl Iterator<Item = &'a Drawing> + Clone) -> Self {
        let side =
            |side: usize| drawings.clone().filter_map(|it| it.inked[side]).reduce(Rect::union);
        Self { sides: [side(0), side(1)] }
    }

    /// A browser copies a tile wherever it is used, which for every slide at once can take it
    /// minutes. So the SVG waits in a `noscript`, for the script to take out when it is wanted.
    pub fn show(&self, drawing: &Drawing) -> String {
        let Drawing { number, svg, .. } = drawing;
        let whole = self.sides.into_iter().flatten().reduce(Rect::union).unwrap_or_default();
        let original = format!(r#"<g id="d{number}">{svg}</g>"#);
        let copy = format!(r##"<use href="#d{number}"/>"##);
        let views = match (self.sides, drawing.seam) {
            ([Some(left), Some(right)], Some(seam)) => {
                let left = left.intersection(Rect { x: 0, width: seam, ..whole });
                let right = right.intersection(Rect { x: seam, ..whole });
                view("whole", whole, &original)
                    + &view("half", left, &copy)
                    + &view("half", right, &copy)
            }
            _ => view("only", whole, &original),
        };
        let description = escaped(&drawing.description);
        let shape = format!("--shape:{}/{}", whole.width, 2 * whole.height);
        format!(
            r#"<div class="boards" style="{shape}" role="img" aria-label="{description}"><noscript>{views}</noscript></div>"#
        )
    }
}

/// The inner viewport crops, which the outer one does not when it has room to spare.
fn view(class: &str, cells: Rect, svg: &str) -> String {
    let Rect { x, y, width, height } = in_units(cells);
    let inner =
        format!(r#"<svg width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#);
    let outer = format!(r#"class="{class}" style="--columns:{}""#, cells.width);
    format!(r#"<svg {outer} viewBox="0 0 {width} {height}">{inner}{svg}</svg></svg>"#)
}
