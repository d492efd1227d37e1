//! The single lines at the top and the bottom.

use ratatui::layout::Rect;

use super::painter::{Painter, first_that_fits};
use crate::app::{Action, App, RunningJob, Session};
use crate::text::{Ink, Phrase, excerpt, phrase, width};

const GAP: &str = "  ";
/// The app's title leaves the header before the dungeon's name is cut shorter than this.
const NAME_WORTH_KEEPING: usize = 24;

/// Draws the top line: what is on show, and the dungeon's name, size and state of play.
pub fn header(painter: &mut Painter, area: Rect, app: &App) {
    let session = &app.session;
    let player = &app.session.player;
    let subject = app.header_title();
    let mut facts = format!(" · {}", session.solved.size());
    if painter.is_live && app.shows_steps() {
        facts += if player.is_playing() { " · playing" } else { " · paused" };
        if player.is_playing() || player.chosen_speed.is_some() {
            facts += &format!(" {}/s", player.speed());
        }
    }
    let name = session.name();
    let total = usize::from(area.width);
    let mut title = phrase![Ink::Strong.of("Dungeon Game"), Ink::Muted.of(" · "), subject.clone()];
    if width(&title) + name.len().min(NAME_WORTH_KEEPING) + facts.len() > total {
        title = subject;
    }
    let rest = painter.line(area, &title);
    if app.page().is_some_and(|page| page.content().is_only_text()) {
        return;
    }
    let cut_to = |limit| phrase![" ", excerpt(&name, limit), Ink::Muted.of(&facts)];
    let name_and_facts = first_that_fits((0..=name.len()).rev().map(cut_to), rest.width.into());
    painter.right_aligned(rest, &name_and_facts);
}

/// One place in the footer: a word, and the keys that it stands for.
struct Hint {
    keys: Vec<(Phrase, Action)>,
    word: String,
}

/// In a footer that is too narrow, the least important hints make room first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Optional,
    Wanted,
    /// The ways on and out, and the way to all the other keys.
    Essential,
}

impl Hint {
    /// The action of the hint's first key, which a click on its word also does.
    fn action(&self) -> Action {
        self.keys[0].1
    }

    fn width(&self) -> usize {
        let keys: usize = self.keys.iter().map(|(key, _)| width(key)).sum();
        keys + self.word.len() + GAP.len()
    }

    fn importance(&self) -> Importance {
        match self.action() {
            Action::Menu | Action::Leave | Action::Explore | Action::Page(_) => {
                Importance::Essential
            }
            Action::Lesson | Action::Quit => Importance::Wanted,
            _ => Importance::Optional,
        }
    }
}

/// The hints of this screen's keys. Neighbours with the same word share a hint, as in `← → step`.
fn hints(app: &App) -> Vec<Hint> {
    let Session { player, settings, .. } = &app.session;
    let way_back = app.way_back().filter(|_| app.dialog().is_none());
    let mut hints: Vec<Hint> = Vec::new();
    for (binding, keys) in app.keymap().shown_entries() {
        let word = match (binding.action, &way_back) {
            _ if binding.hint.is_empty() => continue,
            (action, Some((back, words))) if action == *back => words,
            (Action::PlayPause, _) if player.is_playing() => "pause",
            _ => binding.hint,
        };
        let key = (phrase![Ink::Key.of(keys[0].label(settings.ascii)), " "], binding.action);
        match hints.last_mut().filter(|last| last.word == word) {
            Some(shared) => shared.keys.push(key),
            None => hints.push(Hint { keys: vec![key], word: word.into() }),
        }
    }
    hints
}

/// Draws the bottom line: as many clickable key hints as fit, or a running job's progress.
pub fn footer(painter: &mut Painter, area: Rect, app: &App) {
    if let Some(job) = app.job_with_progress_bar() {
        return progress(painter, area, job);
    }
    let mut hints = hints(app);
    // The last hint needs no gap after it.
    let room = usize::from(area.width) + GAP.len();
    while hints.iter().map(Hint::width).sum::<usize>() > room
        && let Some(least_important) =
            (0..hints.len()).rev().min_by_key(|&index| hints[index].importance())
    {
        hints.remove(least_important);
    }
    let mut rest = area;
    for hint in hints {
        let word = (phrase![Ink::Muted.of(&hint.word), GAP], hint.action());
        for (piece, action) in hint.keys.into_iter().chain([word]) {
            let after = painter.line(rest, &piece);
            painter.on_click(Rect { width: rest.width - after.width, ..rest }, action);
            rest = after;
        }
    }
}

/// Draws a job's progress in the footer's place. With no known end, a short bar goes to and fro.
fn progress(painter: &mut Painter, area: Rect, job: &RunningJob) {
    const LENGTH: usize = 12;
    const MOVING_LENGTH: usize = 3;
    let (before, lit) = match job.share {
        Some(share) => (0, (share * LENGTH as f64).round() as usize),
        None => {
            let one_way = LENGTH - MOVING_LENGTH;
            let travelled = job.beats() % (2 * one_way);
            let before = if travelled <= one_way { travelled } else { 2 * one_way - travelled };
            (before, MOVING_LENGTH)
        }
    };
    let rail = |length| Ink::Muted.of("─".repeat(length));
    let bar = phrase![rail(before), Ink::Key.of("█".repeat(lit)), rail(LENGTH - before - lit)];
    let rest = painter.line(area, &phrase![Ink::Strong.of(job.label), " ", bar, GAP]);
    let after = painter.line(rest, &phrase![Ink::Key.of("Esc"), " cancel"]);
    painter.on_click(Rect { width: rest.width - after.width, ..rest }, Action::Leave);
}
