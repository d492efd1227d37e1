//! The single lines at the top and the bottom.

use ratatui::layout::{Margin, Rect};

use super::painter::{Painter, rect, sides, width, wrap};
use crate::app::keys::Key;
use crate::app::{Action, Activity, App, ModeName};
use crate::text::{Ink, Phrase, excerpt, phrase};

const GAP: &str = "  ";

pub fn header(painter: &mut Painter, area: Rect, app: &App, is_live: bool) {
    let (session, player) = (&app.session, &app.session.player);
    let subject = app.subject();
    let mut facts = format!(" · {}", session.solved.size());
    if is_live && app.mode() == ModeName::Watch {
        facts += if player.is_playing() { " · playing" } else { " · paused" };
        if player.is_playing() || player.chosen_speed.is_some() {
            facts += &format!(" {}/s", player.speed());
        }
    }
    let (name, total) = (session.name(), usize::from(area.width));
    let mut title = phrase![Ink::Strong.of("Dungeon Game"), Ink::Muted.of(" · "), subject.clone()];
    if width(&title) + name.len().min(24) + facts.len() > total {
        title = subject;
    }
    let rest = painter.line(area, &title);
    let fitting = (0..=name.len())
        .rev()
        .map(|limit| phrase![" ", excerpt(&name, limit), Ink::Muted.of(&facts)]);
    if let Some(aside) = { fitting }.find(|aside| width(aside) <= rest.width.into()) {
        painter.right_aligned(rest, &aside);
    }
}

/// As many of the keys in force as fit, and always the ones for help and quit.
pub fn footer(painter: &mut Painter, area: Rect, app: &App, only: Option<&[Action]>) {
    if let Some(activity) = app.activity() {
        return progress(painter, area, &activity);
    }
    let mut hints: Vec<Vec<(Phrase, Action)>> = Vec::new();
    for (binding, mut keys) in app.keymap().entries() {
        keys.dedup_by_key(|&mut (_, action)| action);
        let action = keys[0].1;
        if !binding.hint.is_empty() && only.is_none_or(|only| only.contains(&action)) {
            let label = |&(key, action): &(Key, _)| {
                (phrase![Ink::Key.of(key.label(app.session.settings.ascii)), " "], action)
            };
            let word = match action {
                Action::PlayPause if app.session.player.is_playing() => "pause",
                Action::Present if app.session.settings.present => "full view",
                _ => binding.hint,
            };
            hints.push(keys.iter().map(label).chain([(phrase![word, GAP], action)]).collect());
        }
    }
    let total = |hints: &[Vec<(Phrase, Action)>]| {
        hints.iter().flatten().map(|(piece, _)| width(piece)).sum::<usize>()
    };
    let can_go = |hint: &Vec<(Phrase, Action)>| {
        !matches!(hint[0].1, Action::Help | Action::Quit | Action::Leave)
    };
    while total(&hints) > usize::from(area.width) + GAP.len()
        && let Some(least) = hints.iter().rposition(can_go)
    {
        hints.remove(least);
    }
    let mut rest = area;
    for (piece, action) in hints.into_iter().flatten() {
        let after = painter.line(rest, &piece);
        painter.on_click(Rect { width: rest.width - after.width, ..rest }, action);
        rest = after;
    }
}

/// Takes the footer's place while the keys wait. With no known end, a short bar goes to and fro.
fn progress(painter: &mut Painter, area: Rect, activity: &Activity) {
    const LENGTH: usize = 12;
    const RUNNER: usize = 3;
    let (before, lit) = match activity.share {
        Some(share) => (0, (share * LENGTH as f64).round() as usize),
        None => {
            let far = LENGTH - RUNNER;
            (far - (activity.beats % (2 * far)).abs_diff(far), RUNNER)
        }
    };
    let rail = |length| Ink::Muted.of("─".repeat(length));
    let bar = phrase![rail(before), Ink::Key.of("█".repeat(lit)), rail(LENGTH - before - lit)];
    let rest = painter.line(area, &phrase![Ink::Strong.of(activity.label), " ", bar, GAP]);
    let after = painter.line(rest, &phrase![Ink::Key.of("Esc"), " cancel"]);
    painter.on_click(Rect { width: rest.width - after.width, ..rest }, Action::Leave);
}

/// Lies over the last rows of `area` until the next key.
pub fn notice(painter: &mut Painter, area: Rect, notice: &str) {
    let [x, y, width, height] = sides(area);
    let lines = wrap(&notice.into(), width.saturating_sub(2));
    let strip = rect(x, y + height.saturating_sub(lines.len()), width, lines.len().min(height));
    painter.clear(strip);
    painter.tint(strip, Ink::Current);
    painter.lines(strip.inner(Margin::new(1, 0)), &lines);
}
