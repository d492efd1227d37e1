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
const LEAST_PIECE: usize = 2;
/// A narrower line has no room for the work and the memory.
const COST_FROM: u16 = 70;

/// Draws the line under the body: the step's heading and, where they fit, the phase bar and cost.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, framed: &FramedScene) {
    let is_projected = app.session.settings.present;
    // A projector has no header to say what is on show.
    let remark = match framed.scene.cost.filter(|cost| cost.work > 0 && area.width >= COST_FROM) {
        _ if is_projected => phrase!["  ", app.subject()],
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
    let brief: Vec<_> = [framed.heading.as_str()].into_iter().chain(framed.part).collect();
    let unwritten_digits = width_of(player.last_step() as i64) - width_of(player.step() as i64);
    let brief_space = brief.join(" · ").chars().count() + unwritten_digits + 1;
    let longest_phase = phases.iter().map(|phase| phase.name.chars().count()).max().unwrap_or(0);
    let labelled = |phase: &Phase| Phase { name: format!(" {} ", phase.name), ..*phase };
    let labelled: Vec<_> = phases.iter().map(labelled).collect();
    let (heading, space, pieces) = if brief_space + least_width(&labelled) <= room {
        (brief, brief_space, labelled)
    } else {
        let plain = Phase { name: String::new(), first: 1, last: player.last_step() };
        (framed.heading_parts(), brief_space + " · ".chars().count() + longest_phase, vec![plain])
    };
    write_heading(painter, area, &heading);
    if player.last_step() > 0 && space + least_width(&pieces) <= room {
        let [_, rest] = area.layout(&Layout::horizontal([Length(space as u16), Fill(1)]));
        bar(painter, rest, &pieces, player);
    }
}

/// The fewest columns for a bar of these phases, with their names and a column for step 0.
fn least_width(pieces: &[Phase]) -> usize {
    1 + pieces.iter().map(|piece| piece.name.chars().count() + LEAST_PIECE).sum::<usize>()
}

/// Draws each of `pieces` as its name and its part of the bar, with a knob at the step at hand.
fn bar(painter: &mut Painter, area: Rect, pieces: &[Phase], player: &Player) {
    let step = player.step();
    let spare = usize::from(area.width) - least_width(pieces);
    let spare_before = |step: usize| spare * step / player.last_step();
    // Each column is a glyph of a label, or else a piece of the bar, and stands for a step.
    let mut columns = vec![(None, 0)];
    for &Phase { ref name, first, last } in pieces {
        columns.extend(name.chars().map(|glyph| (Some(glyph), first)));
        let length = LEAST_PIECE + spare_before(last) - spare_before(first - 1);
        let step_at =
            |column: usize| first + (column * (last - first) + (length - 1) / 2) / (length - 1);
        columns.extend((0..length).map(|column| (None, step_at(column))));
    }
    let knob = columns.iter().rposition(|&(glyph, at)| glyph.is_none() && at <= step);
    let phase = player.phases.at(step).map(|phase| phase.first);
    for (index, (place, &(glyph, at))) in area.columns().zip(&columns).enumerate() {
        let theme = &painter.theme;
        let (glyph, style) = match glyph {
            Some(glyph) if Some(at) == phase => (glyph, theme.style(Ink::Strong)),
            Some(glyph) => (glyph, theme.style(Ink::Muted)),
            None if Some(index) == knob => ('●', theme.stroke(Ink::Key)),
            None if Some(index) < knob => ('━', theme.stroke(Ink::Key)),
            None => ('─', theme.faint()),
        };
        painter.glyph(place.x.into(), place.y.into(), glyph, style);
        painter.on_click(place, Action::Seek(at));
    }
}
