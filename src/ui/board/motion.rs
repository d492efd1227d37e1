//! What moves as a step begins. It is a function of the step and of how far the motion has got, and
//! it ends in the resting frame.

use ratatui::style::Style;

use super::view::BoardView;
use super::walled::Walled;
use crate::dungeon::Pos;
use crate::scene::Motion;
use crate::text::Ink;
use crate::ui::painter::Painter;

/// How far a cell is in getting its number.
pub enum Writing {
    /// The winner's number is still on its way.
    Awaited,
    /// The clamp has lifted `number` this share of the way to where 1 will stand.
    Rising {
        number: i64,
        share: f64,
    },
    Done,
}

/// How far the cell at `pos` is in getting its number, in this frame.
pub fn writing(view: &BoardView, pos: Pos) -> Writing {
    let Some((Motion::Write { cell, from, lifted }, progress)) = view.motion else {
        return Writing::Done;
    };
    let arrival = arrival(from, lifted);
    match lifted {
        _ if cell != pos => Writing::Done,
        _ if progress < arrival => Writing::Awaited,
        Some(number) => {
            Writing::Rising { number, share: eased((progress - arrival) / (1.0 - arrival)) }
        }
        None => Writing::Done,
    }
}

/// The share of the motion that has passed when the winner's number arrives. The rest is the
/// clamp's.
fn arrival(from: Option<Pos>, lifted: Option<i64>) -> f64 {
    match (from, lifted) {
        (None, _) => 0.0,
        (Some(_), Some(_)) => 0.45,
        (Some(_), None) => 1.0,
    }
}

/// The share of the way that is done after `share` of the time, for a move that is slow at both
/// ends.
pub fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// Draws the winner's number on its way into the cell at hand.
pub fn travelling_number(painter: &mut Painter, walled: &Walled) {
    let Some((Motion::Write { cell, from, lifted }, progress)) = walled.view.motion else { return };
    let share = progress / arrival(from, lifted);
    let Some(from) = from.filter(|_| share < 1.0) else { return };
    let (Some(start), Some(end)) = (walled.pixels(from), walled.pixels(cell)) else { return };
    let number = walled.view.cell(from).content.to_string();
    let [start, end] = [start, end].map(|place| walled.layout.plaque(place, "", &number));
    let mut token = start.towards(end, eased(share));
    if token.height == 2 {
        // Text cannot stand between two rows.
        token = token.middle_row().into();
    }
    let fill = walled.palette.winner.fill;
    let style = Style::new().fg(walled.palette.on_fill_of(Ink::Plain)).bg(fill).bold();
    painter.fill(token, fill);
    walled.layout.write(painter, token, &number, style);
}
