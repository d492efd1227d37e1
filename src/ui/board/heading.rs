//! The line over a board: its title, and the knight's health, where it can hide no room.

use ratatui::layout::Rect;

use super::view::BoardView;
use crate::scene::{Health, Motion, Title};
use crate::text::{Ink, Phrase, phrase, width, width_of};
use crate::ui::painter::{Painter, first_that_fits, rect, sides};

/// Draws the title, `note` and the health over the middle of the board, as far as its pane allows.
pub fn draw(painter: &mut Painter, view: &BoardView, note: &Phrase) {
    let [x, y, room, _] = sides(view.pane);
    let [heart, bar] = match view.health {
        Some(health) => health_bar(view, health, painter.theme.is_ascii),
        None => Default::default(),
    };
    let endings = [phrase![note, &heart, &bar], phrase![&heart, bar], heart];
    let heading = wording(&view.board.title, &endings, room);
    let [left, _, wide, _] = sides(view.outline);
    let centred_start = (2 * left + wide + 1).saturating_sub(width(&heading)) / 2;
    let last_start = x + room - width(&heading);
    let start = centred_start.min(last_start).max(x);
    painter.line(rect(start, y, width(&heading), 1), &heading);
}

/// Draws a title over a picture that is not made of cells: a heat map or a call tree.
pub fn title(painter: &mut Painter, area: Rect, title: &Title, note: &Phrase) {
    painter.centred(area, &wording(title, &[note.clone(), Phrase::default()], area.width.into()));
}

/// The longest wording of `title` that fits with one of `endings`, or else the ending alone.
fn wording(title: &Title, endings: &[Phrase], room: usize) -> Phrase {
    let name = Ink::Strong.of(&title.name);
    let gloss = title.gloss.as_ref().map(|gloss| Ink::Muted.of(format!(": {gloss}")));
    let short = Ink::Strong.of(title.short_name.as_ref().unwrap_or(&title.name));
    let names = [phrase![name.clone(), gloss.unwrap_or_default()], name, short, Phrase::default()];
    let ended = |name| endings.iter().map(move |ending| phrase![name, ending]);
    first_that_fits(names.iter().flat_map(ended), room)
}

/// The knight's health for a board's heading, in two parts: `♥ 5`, and a bar. While he walks, it
/// moves from `before` to `now`.
fn health_bar(
    view: &BoardView,
    Health { before, now, most }: Health,
    is_ascii: bool,
) -> [Phrase; 2] {
    const BAR_WIDTH: usize = 10;
    // The room acts on him in the second half of his walk, once he is through its door.
    let done = match view.motion {
        Some((Motion::Walk { .. }, progress)) => (2.0 * progress - 1.0).max(0.0),
        _ => 1.0,
    };
    let health = now - ((now - before) as f64 * (1.0 - done)).round() as i64;
    let ink = if health > 1 { Ink::Good } else { Ink::Bad };
    let heart = if is_ascii { "HP" } else { "♥" };
    let filled = (health as f64 / most as f64 * BAR_WIDTH as f64).ceil() as usize;
    let empty = Ink::Muted.of("·".repeat(BAR_WIDTH.saturating_sub(filled)));
    let bar = match health {
        ..1 => Ink::Bad.of(format!(" {:BAR_WIDTH$}", "fallen")),
        _ => phrase![" ", ink.of("■".repeat(filled)), empty],
    };
    [ink.of(format!("  {heart} {health:<digits$}", digits = width_of(most))), bar]
}
