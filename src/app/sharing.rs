//! Between the app and a [`View`]: setting one up, and telling the one that is on screen as a
//! command line or a lecture's page.

use std::path::Path;

use super::mode::Mode;
use super::state::AskedCommand;
use super::{App, Effect, Job, JobResult, ModeName};
use crate::approach::TABLE;
use crate::lesson;
use crate::named::Named;
use crate::origin::Origin;
use crate::scene::Part;
use crate::solution::Solved;
use crate::system::files;
use crate::system::shell;
use crate::text::{Ink, Phrase, grouped};
use crate::view::{LAST_STEP, Look, View, unless_default};

/// Terminals refuse a much longer text for their clipboard.
const MAX_COPIED_ROOMS: usize = 2500;
const MAX_TYPED_ROOMS: usize = 400;

impl App {
    /// Sets `view` up on the dungeon at hand: its origin is the caller's to load. Gives a note for
    /// each option that has no effect here.
    pub fn show_view(&mut self, view: &View) -> Result<Vec<String>, String> {
        let session = &mut self.session;
        session.settings = view.look.over(session.settings);
        if view.part.is_some() {
            session.settings.split = true;
        }
        session.choose(view.approach.unwrap_or(&TABLE)).map_err(|declined| declined.why)?;

        let size = session.solved.size();
        let last = session.player.last_step();
        let step = match view.step {
            Some(LAST_STEP) => last,
            step => step.unwrap_or(0),
        };
        if step > last {
            return Err(format!("there is no step {step}: the last one is {last}"));
        }
        if let Some(pos) = view.cell.iter().chain(&view.scroll).find(|&&pos| !size.contains(pos)) {
            return Err(format!("there is no cell {pos}: the last one is {}", size.princess()));
        }
        let mut notes = Vec::new();
        if view.part.is_some() && !session.player.timeline.has_parts(step) {
            let approach = session.approach.name;
            notes.push(format!(
                "--part has no effect, since step {step} of {approach} has no parts"
            ));
        }
        session.player.seek_part(step, view.part.unwrap_or(Part::Clamp));
        session.player.chosen_speed = view.speed.or(session.player.chosen_speed);
        session.scroll = view.scroll;

        let mode = match view.mode.unwrap_or_default() {
            ModeName::Watch if view.cell.is_some() => ModeName::Inspect,
            mode => mode,
        };
        self.mode = Mode::open(mode, session, view.cell);
        if view.cell.is_some() && self.mode.cursor().is_none() {
            notes.push(format!("--cell has no effect in {} mode", mode.name()));
        }
        Ok(notes)
    }

    /// The view that would show this screen again, for a command line or a lesson's page. Values
    /// that are the default are left out, and so is the origin of an edited dungeon.
    pub fn current_view(&self) -> View {
        let session = &self.session;
        let player = &self.session.player;
        let approach = self.mode.approach().unwrap_or(session.approach);
        // The steps belong to the session's approach, and a comparison may have another selected.
        let has_steps = approach == session.approach;
        View {
            origin: (!session.history.is_unsaved()).then(|| session.origin.clone()),
            approach: Some(approach).filter(|&approach| approach != &TABLE),
            step: unless_default(player.step()).filter(|_| has_steps),
            part: player.part(session.settings.split).filter(|_| has_steps),
            speed: player.chosen_speed,
            mode: unless_default(self.mode()),
            cell: self.mode.cursor(),
            scroll: session.scroll,
            look: Look::of(session.settings),
        }
    }

    /// Shows this view's command line, after checking that any file it names holds this dungeon.
    pub(super) fn check_file_and_show_command_line(&mut self) {
        let Some(Origin::File(path, choices)) = self.current_view().origin else {
            let may_name_origin = true;
            return self.show_command_line(may_name_origin);
        };
        let solved = self.session.solved.clone();
        self.start(Job::io("Reading", move |_| {
            let held = files::read_plain_file(&path, choices);
            JobResult::FileChecked(held.is_ok_and(|held| held.dungeon == solved.dungeon))
        }));
    }

    /// Shows the command that opens this view, and keeps it to be printed on quitting. Unless it
    /// `may_name_origin`, such as the dungeon's file, the command spells the grid out.
    pub(super) fn show_command_line(&mut self, may_name_origin: bool) {
        let mut view = self.current_view();
        if !may_name_origin {
            view.origin = None;
        }
        let Some(line) = self.command_line(&view) else {
            return self
                .show_notice("This dungeon is too large for a command line. Save it first.");
        };
        let copy = Ink::Muted.of("It is printed again when you quit, where it is easy to copy.");
        let lines = [Ink::Strong.of(&line), Phrase::default(), copy];
        self.show_message("The command that opens this view", lines);
        let origin = view.origin.unwrap_or(Origin::Typed);
        self.asked_command = Some(AskedCommand { line, origin });
    }

    /// Forgets the command that was to be printed on quitting, if it opens the file just `saved`,
    /// since it would now show another dungeon.
    pub(super) fn forget_command_that_names(&mut self, saved: &Path) {
        self.asked_command.take_if(|asked| match &asked.origin {
            Origin::File(named, _) => named.file_name() == saved.file_name(),
            _ => false,
        });
    }

    /// The command that opens `view`, unless the dungeon has no name and is too large to type out.
    pub(super) fn command_line(&self, view: &View) -> Option<String> {
        let named = view.origin.as_ref().and_then(Origin::arguments);
        let dungeon_arguments = named.or_else(|| typed_grid(&self.session.solved));
        let mut words = vec!["dungeon".to_owned()];
        words.extend(self.activity.arguments(view, dungeon_arguments)?);
        shell::command_line(&words)
    }

    /// Copies this view as a lecture's page, shows it, and keeps it to be printed on quitting.
    pub(super) fn copy_as_page(&mut self) {
        let view = self.current_view();
        let dungeon = &self.session.solved.dungeon;
        let is_named = matches!(view.origin, Some(Origin::Example(_) | Origin::Random(_)));
        if !is_named && dungeon.size().rooms() > MAX_COPIED_ROOMS {
            let most = grouped(MAX_COPIED_ROOMS);
            return self.show_notice(format!("A copied page holds at most {most} rooms."));
        }
        // These depend on the lecture hall and the terminal, so a page does not fix them.
        let look = Look { theme: None, ascii: None, no_motion: None, ..view.look };
        let hidden = self.page().map_or(&[][..], |page| &page.content().setup.hidden);
        let page = lesson::page_for("A new page", &View { look, ..view }, hidden, dungeon);

        let where_it_is = "It is on the clipboard, if your terminal allows that, and is printed \
                           when you quit.";
        let mut lines = vec![Ink::Muted.of(where_it_is), Phrase::default()];
        lines.extend(page.lines().map(|line| Ink::Code.of(line)));
        self.show_message("This view as a page of a lecture", lines);
        self.effects.push(Effect::Copy(page.clone()));
        self.copied_pages.push(page);
    }
}

/// The dungeon written out as a command-line argument, unless it is too large for that.
fn typed_grid(solved: &Solved) -> Option<Vec<String>> {
    (solved.size().rooms() <= MAX_TYPED_ROOMS).then(|| vec![solved.dungeon.to_string()])
}
