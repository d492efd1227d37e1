//! Between the app and a [`View`]: setting one up, and telling the one that is on screen.

use std::path::Path;

use super::dialog::Message;
use super::{App, ModeName, Task};
use crate::approach::TABLE;
use crate::named::Named;
use crate::origin::Origin;
use crate::scene::Part;
use crate::solution::Solved;
use crate::system::{files, shell};
use crate::text::{Ink, Phrase};
use crate::view::{LAST_STEP, Look, View, unless_default};

/// The command that the user last asked for.
pub struct AskedCommand {
    pub line: String,
    origin: Origin,
}

impl App {
    /// Sets `view` up on the dungeon at hand: its origin is the caller's to load. Gives a note for
    /// each option that has no effect here.
    pub fn show_view(&mut self, view: &View) -> Result<Vec<String>, String> {
        let session = &mut self.session;
        session.settings = view.look.over(session.settings);
        session.settings.split |= view.part.is_some();
        session.choose(view.approach.unwrap_or(&TABLE)).map_err(|declined| declined.why)?;

        let (size, last) = (session.solved.size(), session.player.last_step());
        let step = view.step.map_or(0, |step| if step == LAST_STEP { last } else { step });
        if step > last {
            return Err(format!("there is no step {step}: the last one is {last}"));
        }
        if let Some(pos) = view.cell.iter().chain(&view.scroll).find(|&&pos| !size.contains(pos)) {
            return Err(format!("there is no cell {pos}: the last one is {}", size.princess()));
        }
        let mut idle = Vec::new();
        if view.part.is_some() && !session.player.timeline.has_parts(step) {
            let approach = session.approach.name;
            idle.push(format!(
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
        self.enter(mode, view.cell);
        if view.cell.is_some() && self.mode.cursor().is_none() {
            idle.push(format!("--cell has no effect in {} mode", mode.name()));
        }
        Ok(idle)
    }

    /// The view that would show this screen again, with no word on what is the default.
    pub fn current_view(&self) -> View {
        let (session, player) = (&self.session, &self.session.player);
        View {
            origin: (!session.history.is_unsaved()).then(|| session.origin.clone()),
            approach: Some(session.approach).filter(|&approach| approach != &TABLE),
            step: unless_default(player.step()),
            part: player.part(session.settings.split),
            speed: player.chosen_speed,
            mode: unless_default(self.mode()),
            cell: self.mode.cursor(),
            scroll: session.scroll,
            look: Look::of(session.settings),
        }
    }

    /// A file is named only if it still holds this dungeon, so it has to be read first.
    pub(super) fn show_command_line(&mut self) {
        let Some(Origin::File(path, choices)) = self.current_view().origin else {
            return self.offer_command(self.current_view());
        };
        let solved = self.session.solved.clone();
        let is_still_there = move |_: &_| {
            files::read_plain_file(&path, choices).is_ok_and(|held| held.dungeon == solved.dungeon)
        };
        self.start(Task::io("Reading", is_still_there, |app, is_still_there| {
            let view = app.current_view();
            app.offer_command(View { origin: view.origin.filter(|_| is_still_there), ..view });
        }));
    }

    fn offer_command(&mut self, view: View) {
        let Some(line) = self.command_line(&view) else {
            return self
                .show_notice("This dungeon is too large for a command line. Save it first.");
        };
        let copy = Ink::Muted.of("It is printed again when you quit, where it is easy to copy.");
        let lines = [Ink::Strong.of(&line), Phrase::default(), copy];
        self.show(Message::new("The command that opens this view", lines));
        let origin = view.origin.unwrap_or(Origin::Typed);
        self.asked_command = Some(AskedCommand { line, origin });
    }

    /// A command that names a file would open another dungeon once that file is saved over.
    pub(super) fn withdraw_command_naming(&mut self, saved: &Path) {
        self.asked_command.take_if(|asked| match &asked.origin {
            Origin::File(named, _) => named.file_name() == saved.file_name(),
            _ => false,
        });
    }

    pub(super) fn command_line(&self, view: &View) -> Option<String> {
        let mut words = vec!["dungeon".to_owned()];
        let practice = (self.mode() == ModeName::Practice).then(|| vec!["practice".into()]);
        if let Some(command) = self.lesson_arguments().or(practice) {
            words.extend(command);
            words.extend(
                View { look: Look::of(self.own_settings()), ..View::default() }.arguments(),
            );
        } else {
            if let Some(replaying) = self.replay_on_show() {
                words.extend(["replay".into(), replaying.path.to_str()?.into()]);
            }
            let named = view.origin.as_ref().and_then(Origin::arguments);
            words.extend(named.or_else(|| typed_grid(&self.session.solved))?);
            let rest = match self.replay_on_show() {
                Some(_) => View { step: view.step, look: view.look, ..View::default() },
                None => View { origin: None, ..view.clone() },
            };
            words.extend(rest.arguments());
        }
        shell::command_line(&words)
    }
}

fn typed_grid(solved: &Solved) -> Option<Vec<String>> {
    const MAX_TYPED_ROOMS: usize = 400;
    (solved.size().rooms() <= MAX_TYPED_ROOMS).then(|| vec![solved.dungeon.to_string()])
}
