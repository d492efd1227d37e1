//! The line under the body: where we are, and the bar of phases, which a click or a drag moves
//! along.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::painter::{Painter, first_that_fits};
use crate::app::{Action, App, FramedScene, Player};
use crate::scene::Phase;
use crate::text::{Ink, Phrase, phrase, width, width_of};

/// The fewest columns of the bar that a phase gets.
const LEAST_PHASE_WIDTH: usize = 2;
/// A narrower line has no room for the work and the memory.
const LEAST_WIDTH_FOR_COST: u16 = 70;

/// Draws the line under the body: the step's heading and, where they fit, the phase bar and cost.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, framed: &FramedScene) {
    let is_projected = app.session.settings.present;
    let cost = framed.scene.cost.filter(|cost| cost.work > 0 && area.width >= LEAST_WIDTH_FOR_COST);
    let remark = match cost {
        // A projector has no header to say what is on show.
        _ if is_projected => phrase!["  ", app.header_title()],
        Some(cost) if framed.has_timeline => Ink::Muted.of(format!("  {cost}")),
        _ => Phrase::default(),
    };
    let has_room = framed.heading.len() + width(&remark) < area.width.into();
    let remark = if has_room { remark } else { Phrase::default() };
    let [area, right] = area.layout(&Layout::horizontal([Fill(1), Length(width(&remark) as u16)]));
    painter.line(right, &remark);
    if framed.has_timeline && !is_projected {
        return heading_and_bar(painter, area, framed, &app.session.player);
    }
    let rest = write_heading(painter, area, &framed.heading_parts());
    let rule = format!(" {}", "─".repeat(rest.width.into()));
    painter.render(Span::styled(rule, painter.theme.faint()), rest);
}

/// Writes as many of the heading's parts as fit, and returns what is left of the row.
fn write_heading(painter: &mut Painter, area: Rect, parts: &[&str]) -> Rect {
    let ever_shorter = (1..=parts.len()).rev().map(|end| Ink::Strong.of(parts[..end].join(" · ")));
    painter.line(area, &first_that_fits(ever_shorter, area.width.into()))
}

/// Draws the heading and the bar, which names the phases if there is room, and else is one piece.
/// The heading's space does not depend on the step or the phase, so that the bar holds still.
fn heading_and_bar(painter: &mut Painter, area: Rect, framed: &FramedScene, player: &Player) {
    let phases = player.phases.all();
    let room = usize::from(area.width);
    // Beside a bar that names the phases, the heading leaves its phase out.
    let brief: Vec<_> = [framed.heading.as_str()].into_iter().chain(framed.part).collect();
    let digits_to_come = width_of(player.last_step() as i64) - width_of(player.step() as i64);
    let brief_space = brief.join(" · ").chars().count() + digits_to_come + 1;
    let longest_phase = phases.iter().map(|phase| phase.name.chars().count()).max().unwrap_or(0);
    let labelled = |phase: &Phase| Phase { name: format!(" {} ", phase.name), ..*phase };
    let labelled: Vec<_> = phases.iter().map(labelled).collect();
    let (heading, space, pieces) = if brief_space + least_width(&labelled) <= room {
        (brief, brief_space, labelled)
    } else {
        let all_steps = Phase { name: String::new(), first: 1, last: player.last_step() };
        let full_space = brief_space + " · ".chars().count() + longest_phase;
        (framed.heading_parts(), full_space, vec![all_steps])
    };
    write_heading(painter, area, &heading);
    if player.last_step() > 0 && space + least_width(&pieces) <= room {
        let [_, rest] = area.layout(&Layout::horizontal([Length(space as u16), Fill(1)]));
        bar(painter, rest, &pieces, player);
    }
}

/// The fewest columns for a bar of these phases, with their names and a column for step 0.
fn least_width(pieces: &[Phase]) -> usize {
    1 + pieces.iter().map(|piece| piece.name.chars().count() + LEAST_PHASE_WIDTH).sum::<usize>()
}

/// One column of the bar of phases.
struct BarColumn {
    /// A letter of a phase's name, or `None` for a piece of the line.
    letter: Option<char>,
    /// The step that a click here goes to.
    step: usize,
}

/// Draws each of `pieces` as its name and its part of the bar, with a knob at the step at hand.
fn bar(painter: &mut Painter, area: Rect, pieces: &[Phase], player: &Player) {
    let step = player.step();
    let spare = usize::from(area.width) - least_width(pieces);
    let spare_before = |step: usize| spare * step / player.last_step();
    let mut columns = vec![BarColumn { letter: None, step: 0 }];
    for &Phase { ref name, first, last } in pieces {
        for letter in name.chars() {
            columns.push(BarColumn { letter: Some(letter), step: first });
        }
        // Each phase gets the spare columns in proportion to its steps.
        let length = LEAST_PHASE_WIDTH + spare_before(last) - spare_before(first - 1);
        let last_column = length - 1;
        for column in 0..length {
            // The columns run evenly from the step `first` to `last`, rounded to the nearest.
            let offset = (column * (last - first) + last_column / 2) / last_column;
            columns.push(BarColumn { letter: None, step: first + offset });
        }
    }
    let knob = columns.iter().rposition(|column| column.letter.is_none() && column.step <= step);
    let phase_start = player.phases.at(step).map(|phase| phase.first);
    for (index, (place, column)) in area.columns().zip(&columns).enumerate() {
        let theme = &painter.theme;
        let (glyph, style) = match column.letter {
            Some(letter) if Some(column.step) == phase_start => (letter, theme.style(Ink::Strong)),
            Some(letter) => (letter, theme.style(Ink::Muted)),
            None if Some(index) == knob => ('●', theme.stroke(Ink::Key)),
            None if Some(index) < knob => ('━', theme.stroke(Ink::Key)),
            None => ('─', theme.faint()),
        };
        painter.glyph(place.x.into(), place.y.into(), glyph, style);
        painter.on_click(place, Action::Seek(column.step));
    }
}
