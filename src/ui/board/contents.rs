//! What stands in a walled cell: whoever lives there, and its number.

use ratatui::style::Style;

use super::knight::{self, Presence};
use super::motion::{self, Writing};
use super::placed::{ink_of, share};
use super::plan::Detail;
use super::walled::Walled;
use crate::dungeon::Pos;
use crate::scene::{BoardKind, Content, Mark};
use crate::text::{Ink, signed, width_of};
use crate::ui::art::Figure;
use crate::ui::lettering::Scale;
use crate::ui::painter::{Painter, sides};
use crate::ui::pixels::Patch;

pub fn draw(painter: &mut Painter, walled: &Walled, pos: Pos) {
    let Some(patch) = walled.patch(pos) else { return };
    let cell = walled.placed.cell(pos);
    let style = number_style(walled, pos, ink_of(cell.content));
    let (place, pieces) = figures(painter, walled, pos, patch);
    if cell.changed {
        painter.glyph(patch.x, patch.y.div_ceil(2), '*', style);
    }
    match (cell.content, motion::writing(walled.placed, pos)) {
        (Content::Blank, _) | (_, Writing::Awaited) => {}
        (_, Writing::Rising { number, share }) => {
            let sunk = Patch { y: place.y + place.height / 3, ..place };
            let style = number_style(walled, pos, Ink::Demon);
            walled.face.write(painter, sunk.towards(place, share), &number.to_string(), style);
        }
        (Content::Pair(need, sum), _)
            if write_large_pair(painter, walled, place, [need, sum], style) => {}
        (Content::Pair(need, sum), _) if write_pair(painter, place, need, sum, style) => {}
        (content, _) => write_number(painter, walled, pos, place, &pieces, content),
    }
}

fn number_style(walled: &Walled, pos: Pos, ink: Ink) -> Style {
    let (placed, palette) = (walled.placed, walled.palette);
    // A room's number stays a demon's or a potion's, whatever points at it.
    let mark = placed.board.mark_at(pos).filter(|_| placed.board.kind == BoardKind::Table);
    let colour = match walled.filling(pos) {
        Some(_) => palette.on_fill_of(ink),
        None => palette.line_of(mark.map_or(ink, Mark::ink)),
    };
    let style = Style::new().fg(colour).bg(walled.floor_colour(pos));
    let is_one_of_many = placed.plan.detail <= Detail::Low && placed.highlight(pos).is_none();
    if is_one_of_many || mark == Some(Mark::Loser) { style } else { style.bold() }
}

/// For the back row: the need over the sum, in numerals, if there is room for that.
fn write_large_pair(
    painter: &mut Painter,
    walled: &Walled,
    place: Patch,
    [need, sum]: [i64; 2],
    style: Style,
) -> bool {
    let lines = [need.to_string(), format!("Σ{}", signed(sum))];
    let half = Patch { height: place.height / 2, ..place };
    let board = walled.placed.board;
    let longest_sum = board.width.saturating_sub(width_of(board.range.1) + 1);
    let longest = longest_sum.max(width_of(board.range.1));
    let fits = |scale: &Scale| scale.width_of_number(longest) < place.width;
    let scale = Scale::within(half.height.saturating_sub(1), false).find(fits);
    let Some(scale) = scale.filter(|_| walled.placed.is_projected) else { return false };
    for (line, y) in lines.iter().zip([half.y, half.bottom()]) {
        let width = scale.width_of(line).unwrap_or_default();
        scale.write(painter, Patch { y, ..half }.centred(width, scale.height()), line, style);
    }
    true
}

/// On two lines and in words, if there is room for that.
fn write_pair(painter: &mut Painter, place: Patch, need: i64, sum: i64, style: Style) -> bool {
    let [need, sum] = [format!("need {need}"), format!("sum {}", signed(sum))];
    let [x, y, width, _] = sides(place.middle_row());
    let spare = width.checked_sub(need.len().max(sum.len())).filter(|_| place.height >= 6);
    let Some(spare) = spare else { return false };
    painter.write(x + spare / 2, y, &need, style);
    painter.write(x + spare / 2, y + 1, &sum, style);
    true
}

fn write_number(
    painter: &mut Painter,
    walled: &Walled,
    pos: Pos,
    place: Patch,
    pieces: &str,
    content: Content,
) {
    let (palette, number) = (walled.palette, content.to_string());
    let mut styles = [Ink::Plain, ink_of(content)].map(|ink| number_style(walled, pos, ink));
    // The decisive room's number is lit, which sets its frame apart from a trail's.
    if walled.placed.board.mark_at(pos) == Some(Mark::Critical) && walled.filling(pos).is_none() {
        let fill = palette.critical.fill;
        painter.fill(walled.face.plaque(place, pieces, &number), fill);
        styles =
            [Ink::Plain, ink_of(content)].map(|ink| styles[0].fg(palette.on_fill_of(ink)).bg(fill));
    }
    let [piece_style, style] = styles;
    walled.face.write_beside(painter, place, (pieces, piece_style), &number, style);
}

/// Draws whoever lives in the room. Gives the place for its number, and the pieces that must stand
/// beside that for want of a picture. The knight's picture is drawn later, over everything.
fn figures(painter: &mut Painter, walled: &Walled, pos: Pos, room: Patch) -> (Patch, String) {
    let placed = walled.placed;
    let presence = knight::presence(walled, pos);
    let piece = if presence == Presence::ChessPiece { "♞" } else { "" };
    let Some(place) = walled.face.figure_place(room) else {
        return (room, format!("{piece}{}", if placed.has_princess(pos) { "♛" } else { "" }));
    };
    let content = placed.cell(pos).content;
    let beside = walled.face.number_place(room);
    let has_knight = presence == Presence::Picture;
    let figure = match content {
        _ if placed.has_princess(pos) => Some(Figure::Princess),
        _ if has_knight => None,
        Content::Room(..=-1) => Some(Figure::Demon(share(content, placed.board.range))),
        Content::Room(1..) => Some(Figure::Potion(share(content, placed.board.range))),
        _ => None,
    };
    let Some(sprite) = figure.and_then(|figure| figure.sprite(room.height)) else {
        return (beside, piece.into());
    };
    if !has_knight {
        sprite.draw(painter, walled.palette, place);
        return (beside, piece.into());
    }
    // The princess steps aside for him, if the number leaves her the room.
    let hers = Patch { x: beside.x - 1, width: sprite.width(), ..place };
    let left_over = beside.right().saturating_sub(hers.right());
    if left_over < content.to_string().len() {
        return (beside, "♛".into());
    }
    sprite.draw(painter, walled.palette, hers);
    (Patch { x: hers.right(), width: left_over, ..beside }, String::new())
}
