//! What stands in a walled cell: whoever lives there, and its number.

use ratatui::style::Style;

use super::detail::Detail;
use super::knight;
use super::motion::{self, Writing};
use super::view::{ink_of, strength};
use super::walled::WalledBoard;
use crate::dungeon::Pos;
use crate::scene::{BoardKind, Content, Mark};
use crate::text::{Ink, signed, width_of};
use crate::ui::art::Figure;
use crate::ui::lettering::Scale;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::PixelRect;

/// The pixels of three rows of text.
const THREE_ROWS: usize = 6;

/// Draws what stands in the cell at `pos`: its figure, its number, and a `*` if an edit changed it.
pub fn draw(painter: &mut Painter, walled: &WalledBoard, pos: Pos) {
    let Some(area) = walled.pixels(pos) else { return };
    let cell = walled.view.cell(pos);
    let style = number_style(walled, pos, ink_of(cell.content));
    let (place, pieces) = draw_figures(painter, walled, pos, area);
    if cell.changed {
        painter.glyph(area.x, area.y.div_ceil(2), '*', style);
    }
    match (cell.content, motion::writing(walled.view, pos)) {
        (Content::Blank, _) | (_, Writing::Awaited) => {}
        (_, Writing::Rising { number, share }) => {
            let sunk = PixelRect { y: place.y + place.height / 3, ..place };
            let style = number_style(walled, pos, Ink::Demon);
            walled.layout.write(painter, sunk.towards(place, share), &number.to_string(), style);
        }
        (Content::Pair(need, sum), _) => write_pair(painter, walled, place, [need, sum], style),
        _ => write_number(painter, walled, pos, place, &pieces),
    }
}

/// The style of a number in the cell at `pos`, coloured to be read on that cell's floor.
fn number_style(walled: &WalledBoard, pos: Pos, ink: Ink) -> Style {
    let view = walled.view;
    let palette = walled.palette;
    // A room's number stays a demon's or a potion's, whatever points at it.
    let mark = view.board.mark_at(pos).filter(|_| view.board.kind == BoardKind::Table);
    let colour = match walled.fill_ink(pos) {
        Some(_) => palette.colour_on_fill(ink),
        None => palette.colour_on_page(mark.map_or(ink, Mark::ink)),
    };
    let style = Style::new().fg(colour).bg(walled.floor_colour(pos));
    let is_small_and_plain = view.detail <= Detail::Low && view.highlight(pos).is_none();
    if is_small_and_plain || mark == Some(Mark::Loser) { style } else { style.bold() }
}

/// Writes a cell of the forward approach, which holds a route's need and its sum, one over the
/// other: in large numerals on a projector, or else with the words `need` and `sum`. A cell too
/// small for either has both on one line.
fn write_pair(
    painter: &mut Painter,
    walled: &WalledBoard,
    place: PixelRect,
    [need, sum]: [i64; 2],
    style: Style,
) {
    let board = walled.view.board;
    let half = PixelRect { height: place.height / 2, ..place };
    let longest_need = width_of(board.range.1);
    let longest_sum = board.width.saturating_sub(longest_need + ", ".len());
    let longest = longest_need.max(longest_sum);
    let fits = |scale: &Scale| scale.width_of_number(longest) < place.width;
    let scale = Scale::within(half.height.saturating_sub(1), painter.theme.is_ascii).find(fits);
    let upper = format!("need {need}");
    let lower = format!("sum {}", signed(sum));
    let spare = place.width.checked_sub(upper.len().max(lower.len()));
    if let Some(scale) = scale.filter(|_| walled.view.is_projected) {
        scale.write_centred(painter, half, &need.to_string(), style);
        let below = PixelRect { y: half.bottom(), ..half };
        scale.write_centred(painter, below, &signed(sum), style);
    } else if let Some(spare) = spare.filter(|_| place.height >= THREE_ROWS) {
        let [x, y, ..] = sides(place.middle_row());
        painter.write(x + spare / 2, y, &upper, style);
        painter.write(x + spare / 2, y + 1, &lower, style);
    } else {
        walled.layout.write(painter, place, &Content::Pair(need, sum).to_string(), style);
    }
}

/// Writes the number of the cell at `pos` in `place`, with the chess `pieces` beside it.
fn write_number(
    painter: &mut Painter,
    walled: &WalledBoard,
    pos: Pos,
    place: PixelRect,
    pieces: &str,
) {
    let content = walled.view.cell(pos).content;
    let number = content.to_string();
    // A room that explains the result, such as where he dies, has a highlight behind its number.
    // Its frame alone would look like a trail's.
    let lit_as = walled.view.board.mark_at(pos).filter(|mark| mark.explains_result());
    let highlight = match lit_as {
        Some(mark) if walled.fill_ink(pos).is_none() => walled.palette.highlight_of(mark.ink()),
        _ => None,
    };
    if let Some(highlight) = highlight {
        painter.fill(walled.layout.backdrop(place, pieces, &number), highlight.fill);
    }
    let style = |ink| match highlight {
        Some(highlight) => {
            number_style(walled, pos, ink).fg(walled.palette.colour_on_fill(ink)).bg(highlight.fill)
        }
        None => number_style(walled, pos, ink),
    };
    let pieces = (pieces, style(Ink::Plain));
    walled.layout.write_beside(painter, place, pieces, &number, style(ink_of(content)));
}

/// Draws the room's demon, potion or princess. Returns the place left for its number, and the chess
/// pieces (`♞`, `♛`) to write beside it for those who get no picture. The knight's picture is drawn
/// later, over everything.
fn draw_figures(
    painter: &mut Painter,
    walled: &WalledBoard,
    pos: Pos,
    room: PixelRect,
) -> (PixelRect, String) {
    let view = walled.view;
    let is_knight_here = knight::stands_in(walled, pos);
    let has_knight_picture =
        is_knight_here && view.detail.has_figures() && !knight::is_waiting(walled);
    let piece = if is_knight_here && !has_knight_picture { "♞" } else { "" };
    let Some(place) = walled.layout.figure_place(room) else {
        return (room, format!("{piece}{}", if view.has_princess(pos) { "♛" } else { "" }));
    };
    let content = view.cell(pos).content;
    let beside = walled.layout.number_place(room);
    let figure = match content {
        _ if view.has_princess(pos) => Some(Figure::Princess),
        _ if has_knight_picture => None,
        Content::Room(..=-1) => Some(Figure::Demon(strength(content, view.board.range))),
        Content::Room(1..) => Some(Figure::Potion(strength(content, view.board.range))),
        _ => None,
    };
    let Some(sprite) = figure.and_then(|figure| figure.sprite(room.height)) else {
        return (beside, piece.into());
    };
    if !has_knight_picture {
        sprite.draw(painter, walled.palette, place);
        return (beside, piece.into());
    }
    // The princess steps aside for him, if the number leaves her the room.
    let hers = PixelRect { x: beside.x - 1, width: sprite.width(), ..place };
    let left_over = beside.right().saturating_sub(hers.right());
    if left_over < content.to_string().len() {
        return (beside, "♛".into());
    }
    sprite.draw(painter, walled.palette, hers);
    (PixelRect { x: hers.right(), width: left_over, ..beside }, String::new())
}
