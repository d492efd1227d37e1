//! What moves as a step begins. It is a function of the step and of how far the motion has got, and
//! it ends in the resting frame.

use ratatui::style::Style;

use super::view::BoardView;
use super::walled::WalledBoard;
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

/// What the animation shows of the number at `pos` in this frame. Any cell but the one being
/// written is `Done`.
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

/// When the number that travels `from` the winning neighbour reaches its cell, from 0 to 1 of the
/// animation. If `max(1, …)` has `lifted` a number, the rest of the time shows that rising to 1.
fn arrival(from: Option<Pos>, lifted: Option<i64>) -> f64 {
    const BEFORE_A_RISE: f64 = 0.45;
    if from.is_none() {
        return 0.0;
    }
    if lifted.is_some() { BEFORE_A_RISE } else { 1.0 }
}

/// The share of the way that is done after `share` of the time, for a move that is slow at both
/// ends.
pub fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// Draws the winner's number on its way into the cell at hand.
pub fn draw_travelling_number(painter: &mut Painter, walled: &WalledBoard) {
    let Some((Motion::Write { cell, from, lifted }, progress)) = walled.view.motion else { return };
    let share = progress / arrival(from, lifted);
    let Some(from) = from.filter(|_| share < 1.0) else { return };
    let (Some(start), Some(end)) = (walled.pixels(from), walled.pixels(cell)) else { return };
    let number = walled.view.cell(from).content.to_string();
    let [start, end] = [start, end].map(|place| walled.layout.backdrop(place, "", &number));
    let mut token = start.towards(end, eased(share));
    let is_one_row_high = token.height == 2;
    if is_one_row_high {
        // Text cannot stand between two rows.
        token = token.middle_row().into();
    }
    let fill = walled.palette.winner.fill;
    let style = Style::new().fg(walled.palette.colour_on_fill(Ink::Plain)).bg(fill).bold();
    painter.fill(token, fill);
    walled.layout.write(painter, token, &number, style);
}
