//! The bar of phases, which a click or a drag moves along.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, sides};
use crate::app::{Action, Player};
use crate::scene::Phase;
use crate::text::Ink;

/// The least of the bar that a phase gets.
const LEAST: usize = 2;

pub fn draw(painter: &mut Painter, area: Rect, player: &Player) {
    let ([x, y, width, _], step, last) = (sides(area), player.step(), player.last_step());
    // Names give way to thin dividers, and those to one plain bar, as the phases grow in number.
    let labelled = |label: fn(&Phase) -> String| {
        let parts: Vec<_> = player
            .phases
            .all()
            .iter()
            .map(|phase| (label(phase), phase.first, phase.steps()))
            .collect();
        let taken: usize = parts.iter().map(|part| part.0.chars().count() + LEAST).sum();
        width.checked_sub(1 + taken).map(|spare| (parts, spare))
    };
    let plain = (vec![(String::new(), 1, last)], width.saturating_sub(1 + LEAST));
    let (parts, spare) = labelled(|phase| format!(" {} ", phase.name))
        .or_else(|| labelled(|_| "┊".into()))
        .unwrap_or(plain);

    // Each column is a glyph of a label, or else a piece of the bar, and stands for a step.
    let mut columns = vec![(None, 0)];
    for (label, first, steps) in parts {
        columns.extend(label.chars().map(|glyph| (Some(glyph), first)));
        let length = LEAST + spare * (first - 1 + steps) / last - spare * (first - 1) / last;
        columns.extend(
            (0..length)
                .map(|at| (None, first + (at * (steps - 1) + (length - 1) / 2) / (length - 1))),
        );
    }
    let knob = columns.iter().rposition(|&(glyph, at)| glyph.is_none() && at <= step);
    let phase = player.phases.at(step).map(|phase| phase.first);
    for (index, &(glyph, at)) in columns.iter().enumerate() {
        let (glyph, ink) = match glyph {
            Some(glyph) => (glyph, if Some(at) == phase { Ink::Strong } else { Ink::Muted }),
            None if Some(index) == knob => ('●', Ink::Key),
            None if Some(index) < knob => ('━', Ink::Key),
            None => ('─', Ink::Muted),
        };
        painter.glyph(x + index, y, glyph, painter.theme.style(ink));
        painter.on_click(rect(x + index, y, 1, 1), Action::Seek(at));
    }
}
