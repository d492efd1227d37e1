//! The boards of every slide. They are cut into tiles, and a tile that recurs is stored once.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::styles::{BACKGROUNDS, Shade};
use crate::app::{App, Body};
use crate::dungeon::Pos;
use crate::export::picture::{Picture, Spot, bounds, in_pixels, vector};
use crate::scene::{Board, Content, Scene};
use crate::ui::{self, Audience, Drawn};

const TILE: Size = Size::new(16, 4);
/// Beyond this the numbers would be too small to read, so the boards scroll as on a screen.
const LARGEST: Size = Size::new(200, 56);
/// A phone has room for about 55 columns of legible type, and stacks two boards.
const PHONE_COLUMNS_FOR_ONE: u16 = 56;
const PHONE_COLUMNS_FOR_TWO: u16 = 72;
/// A larger dungeon has small rooms on any screen, and is not worth drawing twice.
const MAX_ROOMS_ON_A_PHONE: usize = 25;

#[derive(Default)]
pub struct Gallery {
    /// SVG, with the number in its `id`.
    groups: BTreeMap<String, usize>,
    /// Each colour, with the number in its class.
    pub shades: BTreeMap<Shade, usize>,
    svg_count: usize,
}

/// The boards at one step.
pub struct Drawing {
    pub wide: BoardsSvg,
    /// The same with smaller rooms, so that the labels can be read on a phone.
    pub phone: Option<BoardsSvg>,
    /// For those who cannot see it.
    pub description: String,
}

/// The boards as one screen draws them.
pub struct BoardsSvg {
    /// The number in its `id`.
    pub number: usize,
    pub svg: String,
    /// The column at which it can be cut in two, to be stacked on a narrow screen.
    pub seam: Option<u16>,
    /// The cells that have anything in them, on each side of the seam.
    pub used_cells: [Option<Rect>; 2],
}

impl Gallery {
    /// Draws on a screen of size `least`, or a larger one if the dungeon needs it.
    /// `None` if the app shows no boards.
    pub fn draw(&mut self, app: &mut App, least: Size) -> Option<Drawing> {
        let (description, hides_table) = match app.view() {
            Body::Scene(framed) => {
                (described(&framed.scene, framed.hides_table), framed.hides_table)
            }
            _ => return None,
        };
        let size = size_for_whole_dungeon(app, least);
        let phone_width = if hides_table { PHONE_COLUMNS_FOR_ONE } else { PHONE_COLUMNS_FOR_TWO };
        let phone_size = Size::new(phone_width, least.height);
        let suits_phone = app.session.solved.size().rooms() <= MAX_ROOMS_ON_A_PHONE
            && phone_size.width < size.width
            && shows_whole_dungeon(app, phone_size);
        let wide = self.draw_svg(app, size);
        let phone = suits_phone.then(|| self.draw_svg(app, phone_size));
        Some(Drawing { wide, phone, description })
    }

    /// Draws the app's boards at `size` as one SVG that serves a dark and a light background. It is
    /// made of tiles, each of which is stored once for all the slides.
    fn draw_svg(&mut self, app: &mut App, size: Size) -> BoardsSvg {
        let mut seam = None;
        let [dark, light] = BACKGROUNDS.map(|background| {
            app.session.settings.background = background;
            let mut buffer = Buffer::empty(size.into());
            seam = ui::draw(app, &mut buffer, Audience::Boards).seam;
            Picture::of(&buffer, background)
        });
        let picture = Picture::paired(dark, light);
        let blank = Spot { halves: picture[Position::ORIGIN].halves, glyph: None };
        let is_used = |at: &Position| picture[*at] != blank;

        let mut paint = |shade| format!(r#"class="c{}""#, number_in(&mut self.shades, shade));
        let mut store_and_refer = |svg: String, area| {
            if svg.is_empty() {
                return svg;
            }
            let Rect { x, y, .. } = in_pixels(area);
            format!(r##"<use href="#g{}" x="{x}" y="{y}"/>"##, number_in(&mut self.groups, svg))
        };
        let mut fills = String::new();
        let mut words = String::new();
        for tile in tiles(picture.area).filter(|tile| tile.positions().any(|at| is_used(&at))) {
            fills +=
                &store_and_refer(vector::fills(&picture, tile, blank.halves[0], &mut paint), tile);
            words += &store_and_refer(vector::words(&picture, tile, &mut paint), tile);
        }
        // Lines are not tiled, since their soft edges would show the joins.
        let lines = store_and_refer(vector::lines(&picture, picture.area, paint), picture.area);
        let svg = format!(r#"<g shape-rendering="crispEdges">{fills}</g>{lines}{words}"#);
        self.svg_count += 1;

        let used_cells = [true, false].map(|is_left| {
            let is_on_side = |at: &Position| seam.is_none_or(|seam| at.x < seam) == is_left;
            bounds(picture.area.positions().filter(is_on_side).filter(is_used))
        });
        BoardsSvg { number: self.svg_count, svg, seam, used_cells }
    }

    /// The SVG that holds every tile, for the drawings to refer to.
    pub fn definitions(&self) -> String {
        let group = |(svg, number)| format!("<g id=\"g{number}\">{svg}</g>\n");
        let groups: String = self.groups.iter().map(group).collect();
        format!("<svg hidden><defs>\n{groups}</defs></svg>")
    }
}

/// The number of `thing` among `numbers`. A new thing takes the next one.
fn number_in<T: Ord>(numbers: &mut BTreeMap<T, usize>, thing: T) -> usize {
    let unused = numbers.len();
    *numbers.entry(thing).or_insert(unused)
}

/// The screen to draw on. Fewer columns than `full` make the letters larger, so the full width is kept
/// only where the rooms need it, or where it is what turns their numbers into large numerals.
pub fn legible_size(app: &App, full: Size) -> Size {
    /// In both boards together, with the arrows between the cells.
    const COLUMNS_A_ROOM: usize = 16;
    let (fewest_columns, _) = ui::SMALLEST;
    let narrow = Size::new((full.width * 3 / 4).max(fewest_columns), full.height);
    let is_crowded = app.session.solved.size().cols * COLUMNS_A_ROOM > narrow.width.into();
    let large_numerals = |size| trial_drawing(app, size).boards_in_large_numerals;
    if is_crowded || large_numerals(full) > large_numerals(narrow) { full } else { narrow }
}

/// The first screen from `least` up that shows every room, or `least` if no legible one does.
fn size_for_whole_dungeon(app: &App, least: Size) -> Size {
    const GROWTH: Size = Size::new(14, 5);
    let mut size = least;
    while size.width <= LARGEST.width && size.height <= LARGEST.height {
        if shows_whole_dungeon(app, size) {
            return size;
        }
        size = Size::new(size.width + GROWTH.width, size.height + GROWTH.height);
    }
    least
}

fn shows_whole_dungeon(app: &App, size: Size) -> bool {
    trial_drawing(app, size).window.is_some_and(|window| window.size == app.session.solved.size())
}

/// Draws the boards on a scratch screen of `size`, only to learn how they are laid out.
fn trial_drawing(app: &App, size: Size) -> Drawn {
    ui::draw(app, &mut Buffer::empty(size.into()), Audience::Boards)
}

/// `area` cut into rectangles of the size [`TILE`], which are smaller at its far edges.
fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    (0..area.height).step_by(TILE.height.into()).flat_map(move |y| {
        let tile = move |x| Rect::new(x, y, TILE.width, TILE.height).intersection(area);
        (0..area.width).step_by(TILE.width.into()).map(tile)
    })
}

/// The boards in words for a screen reader, row by row if they are small enough to listen to.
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
    let dungeon = board(&scene.dungeon);
    if hides_table { dungeon } else { format!("{dungeon} {}", board(&scene.table)) }
}
