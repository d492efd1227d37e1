//! The single lines at the top and the bottom.

use ratatui::layout::{Margin, Rect};

use super::painter::{Painter, rect, sides, width, wrap};
use crate::app::{Action, App, JobProgress, ModeName, Session};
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
    if app.page().is_some_and(|page| page.content().is_only_text()) {
        return;
    }
    let fitting = (0..=name.len())
        .rev()
        .map(|limit| phrase![" ", excerpt(&name, limit), Ink::Muted.of(&facts)]);
    if let Some(aside) = { fitting }.find(|aside| width(aside) <= rest.width.into()) {
        painter.right_aligned(rest, &aside);
    }
}

/// One place in the footer: a word, and the keys that it stands for.
struct Hint {
    keys: Vec<(Phrase, Action)>,
    word: &'static str,
}

impl Hint {
    fn action(&self) -> Action {
        self.keys[0].1
    }

    fn width(&self) -> usize {
        let keys: usize = self.keys.iter().map(|(key, _)| width(key)).sum();
        keys + self.word.len() + GAP.len()
    }

    /// The ways out, and the ways to all the other keys, are the last to make room.
    fn importance(&self) -> u8 {
        match self.action() {
            Action::Find | Action::Leave => 2,
            Action::Help | Action::Quit => 1,
            _ => 0,
        }
    }
}

fn hints(app: &App) -> Vec<Hint> {
    let Session { player, settings, .. } = &app.session;
    let mut hints: Vec<Hint> = Vec::new();
    for (binding, keys) in app.keymap().entries() {
        let word = match binding.action {
            _ if binding.hint.is_empty() => continue,
            Action::Present if !settings.present => continue,
            Action::PlayPause if player.is_playing() => "pause",
            _ => binding.hint,
        };
        let key = (phrase![Ink::Key.of(keys[0].label(settings.ascii)), " "], binding.action);
        match hints.last_mut().filter(|last| last.word == word) {
            Some(shared) => shared.keys.push(key),
            None => hints.push(Hint { keys: vec![key], word }),
        }
    }
    hints
}

/// The first few keys in force, or `only` some. The menu has the rest, so it is always named.
pub fn footer(painter: &mut Painter, area: Rect, app: &App, only: Option<&[Action]>) {
    const MAX_HINTS: usize = 9;
    if let Some(activity) = app.job_progress() {
        return progress(painter, area, &activity);
    }
    let mut hints = hints(app);
    if let Some(only) = only {
        hints.retain(|hint| hint.action() == Action::Find || only.contains(&hint.action()));
    }
    // The projector has its step in the right half.
    let room = usize::from(area.width) / if only.is_some() { 2 } else { 1 } + GAP.len();
    while (hints.len() > MAX_HINTS || hints.iter().map(Hint::width).sum::<usize>() > room)
        && let Some(least) = (0..hints.len()).rev().min_by_key(|&index| hints[index].importance())
    {
        hints.remove(least);
    }
    let mut rest = area;
    for hint in hints {
        let word = (phrase![Ink::Muted.of(hint.word), GAP], hint.action());
        for (piece, action) in hint.keys.into_iter().chain([word]) {
            let after = painter.line(rest, &piece);
            painter.on_click(Rect { width: rest.width - after.width, ..rest }, action);
            rest = after;
        }
    }
}

/// Takes the footer's place while the keys wait. With no known end, a short bar goes to and fro.
fn progress(painter: &mut Painter, area: Rect, activity: &JobProgress) {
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

/// Lies over the last rows of `area` until the next key, or over the first.
pub fn notice(painter: &mut Painter, area: Rect, notice: &str, is_at_top: bool) {
    let [x, y, width, height] = sides(area);
    let lines = wrap(&notice.into(), width.saturating_sub(2));
    let above = if is_at_top { 0 } else { height.saturating_sub(lines.len()) };
    let strip = rect(x, y + above, width, lines.len().min(height));
    painter.clear(strip);
    painter.tint(strip, Ink::Current);
    painter.lines(strip.inner(Margin::new(1, 0)), &lines);
}
