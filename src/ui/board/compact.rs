//! A line for each row. A mark lights the whole cell, and a cell's arrow follows its number.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::view::{BoardView, ink_of};
use crate::dungeon::{Move, Pos};
use crate::scene::{BoardKind, Content, Mark};
use crate::text::Ink;
use crate::ui::painter::{Painter, rect, sides};

/// Draws the board with one line for each row and no walls, for when space is short.
pub fn draw(painter: &mut Painter, view: &BoardView) {
    for (area, index) in view.indices() {
        painter.line(area, &Ink::Muted.of(index));
    }
    view.cells().for_each(|(pos, area)| cell(painter, view, pos, area));
}

/// Draws the cell at `pos` on one line: its number, with its arrow or its chess pieces.
fn cell(painter: &mut Painter, view: &BoardView, pos: Pos, area: Rect) {
    let cell = view.cell(pos);
    let style = style(painter, view, pos);
    let [x, y, width, _] = sides(area);
    // The gap belongs to the cell, so that the tints join up into a terrain.
    painter.blank(rect(x, y, width + 1, 1), style);

    let number = cell.content.to_string();
    let (open, close) = view.brackets(pos);
    // Colours show a mark without brackets, so with them only a change gets a sign.
    let [open, close] = match painter.theme.for_pictures() {
        Some(_) if cell.changed && number.len() + 1 < width => ["*".into(), String::new()],
        Some(_) => Default::default(),
        None => [open, close].map(String::from),
    };
    let arrow = cell.arrow.map_or(' ', Move::arrow);
    let label = match view.board.kind {
        BoardKind::Table => format!("{open}{number}{arrow}{close}"),
        BoardKind::Dungeon => {
            let room = width.saturating_sub(number.len() + 2 * open.chars().count());
            let pieces: String = view.pieces(pos).chars().take(room).collect();
            format!("{open}{pieces}{number}{close}")
        }
    };
    painter.write(x + width.saturating_sub(label.chars().count()), y, &label, style);
    // A tie's second arrow takes the gap, unless it would touch the next cell's number there.
    let has_spare_column = width > view.board.width + 1;
    if cell.is_tied && has_spare_column {
        painter.glyph(x + width, y, Move::Right.arrow(), style);
    }
}

/// The colours and the type of the whole cell at `pos`.
fn style(painter: &Painter, view: &BoardView, pos: Pos) -> Style {
    let theme = &painter.theme;
    let cell = view.cell(pos);
    let highlight = view.highlight(pos);
    let ink = ink_of(cell.content);
    let Some(palette) = theme.for_pictures() else {
        return theme.page().patch(theme.style(highlight.unwrap_or(ink)));
    };
    let style = match highlight.and_then(|highlight| palette.highlight_of(highlight)) {
        Some(highlight) => theme.page().fg(palette.colour_on_fill(ink)).bg(highlight.fill),
        None if cell.is_shaded => theme.page().fg(palette.colour_on_page(ink)).bg(palette.shade),
        None if cell.content == Content::Blank => theme.surface().fg(palette.faint),
        None => theme.page().fg(palette.colour_on_page(ink)).bg(view.tint(&palette, pos)),
    };
    match view.board.mark_at(pos) {
        Some(Mark::Current) => style.bold().underlined(),
        Some(Mark::Winner) => style.bold(),
        Some(Mark::Mistake | Mark::Lowest | Mark::Fatal) => style.bold().italic(),
        Some(Mark::Candidate | Mark::Loser) | None => style,
    }
}
