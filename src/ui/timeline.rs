//! The line under the stage: where we are, and the bar of phases, which a click or a drag moves along.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, sides, width};
use crate::app::{Action, Player, Stage};
use crate::scene::Phase;
use crate::text::{Ink, Phrase, width_of};

/// The least of the bar that a phase gets.
const LEAST: usize = 2;

/// A piece of the bar, and the label before it.
struct Stretch {
    label: String,
    first: usize,
    steps: usize,
}

/// For a mode that does not move along a timeline.
pub fn heading_alone(painter: &mut Painter, area: Rect, heading: &str) {
    let rest = painter.line(area, &Ink::Strong.of(format!("{heading} ")));
    let [x, y, width, _] = sides(rest);
    painter.write(x, y, &"─".repeat(width), painter.theme.faint());
}

pub fn draw(painter: &mut Painter, area: Rect, stage: &Stage, player: &Player) {
    let ([x, y, whole, _], phases) = (sides(area), player.phases.all());
    let cost = stage.scene.cost.filter(|cost| cost.work > 0 && whole >= 70);
    let cost = cost.map_or(Phrase::default(), |cost| Ink::Muted.of(format!("  {cost}")));
    painter.right_aligned(area, &cost);

    // The heading's space does not depend on the step or the phase, so that the bar holds still.
    let phase = player.phases.at(player.step()).map(|phase| format!(" · {}", phase.name));
    let heading = stage.whole_heading();
    let brief = heading.replacen(&phase.unwrap_or_default(), "", 1);
    let unwritten_digits = width_of(player.last_step() as i64) - width_of(player.step() as i64);
    let brief_space = brief.chars().count() + unwritten_digits + 1;
    let longest_phase = phases.iter().map(|phase| phase.name.chars().count()).max().unwrap_or(0);
    let room = whole - width(&cost);
    let named = stretches(phases, |phase| format!(" {} ", phase.name));
    let (heading, space, stretches) = if brief_space + least_width(&named) <= room {
        (&brief, brief_space, named)
    } else {
        let space = brief_space + " · ".chars().count() + longest_phase;
        let divided = stretches(phases, |_| "┊".into());
        let plain = vec![Stretch { label: String::new(), first: 1, steps: player.last_step() }];
        (&heading, space, if space + least_width(&divided) <= room { divided } else { plain })
    };
    painter.line(area, &Ink::Strong.of(heading));
    if player.last_step() > 0 && space + least_width(&stretches) <= room {
        bar(painter, rect(x + space, y, room - space, 1), &stretches, player);
    }
}

fn stretches(phases: &[Phase], label: fn(&Phase) -> String) -> Vec<Stretch> {
    let stretch = |phase| Stretch { label: label(phase), first: phase.first, steps: phase.steps() };
    phases.iter().map(stretch).collect()
}

/// Step 0 takes a column too.
fn least_width(stretches: &[Stretch]) -> usize {
    1 + stretches.iter().map(|stretch| stretch.label.chars().count() + LEAST).sum::<usize>()
}

fn bar(painter: &mut Painter, area: Rect, stretches: &[Stretch], player: &Player) {
    let ([x, y, width, _], step, last) = (sides(area), player.step(), player.last_step());
    let spare = width - least_width(stretches);
    let spare_before = |step: usize| spare * step / last;
    // Each column is a glyph of a label, or else a piece of the bar, and stands for a step.
    let mut columns = vec![(None, 0)];
    for &Stretch { ref label, first, steps } in stretches {
        columns.extend(label.chars().map(|glyph| (Some(glyph), first)));
        let length = LEAST + spare_before(first - 1 + steps) - spare_before(first - 1);
        let step_at =
            |column: usize| first + (column * (steps - 1) + (length - 1) / 2) / (length - 1);
        columns.extend((0..length).map(|column| (None, step_at(column))));
    }
    let knob = columns.iter().rposition(|&(glyph, at)| glyph.is_none() && at <= step);
    let phase = player.phases.at(step).map(|phase| phase.first);
    for (index, &(glyph, at)) in columns.iter().enumerate() {
        let theme = &painter.theme;
        let (glyph, style) = match glyph {
            Some(glyph) if Some(at) == phase => (glyph, theme.style(Ink::Strong)),
            Some(glyph) => (glyph, theme.style(Ink::Muted)),
            None if Some(index) == knob => ('●', theme.stroke(Ink::Key)),
            None if Some(index) < knob => ('━', theme.stroke(Ink::Key)),
            None => ('─', theme.faint()),
        };
        painter.glyph(x + index, y, glyph, style);
        painter.on_click(rect(x + index, y, 1, 1), Action::Seek(at));
    }
}
