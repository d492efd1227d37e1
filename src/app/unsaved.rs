//! Edits, from the key that makes them until they are saved or given up.
//!
//! Every edit passes through this file, which keeps a copy of the edited dungeon. The copy does not
//! depend on what is on screen, so nothing that replaces the dungeon can lose it. It goes only when
//! the user saves it, discards it, or undoes it. Whatever is left when the app ends is rescued.

use std::sync::Arc;

use super::dialog::{Dialog, Picker};
use super::history::{AppliedChange, Revision};
use super::{App, Departure, Job, JobResult, Session};
use crate::approach::Declined;
use crate::dungeon::Dungeon;

/// Oldest first.
#[derive(Default)]
pub struct UnsavedEdits(Vec<EditedDungeon>);

struct EditedDungeon {
    session: Session,
    kind: EditKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EditKind {
    Ordinary,
    /// Made during a detour, whose end undoes it.
    WhatIf,
    /// Made on a lesson's page, which shows it again whenever the reader comes back.
    OnPage,
}

impl UnsavedEdits {
    /// Keeps a copy of `session` if it has unsaved edits, and drops any earlier copy of the same
    /// dungeon and `kind`.
    fn record(&mut self, session: &Session, kind: EditKind) {
        self.0.retain(|old| !(old.kind == kind && old.session.dungeon_id == session.dungeon_id));
        if session.history.is_unsaved() {
            self.0.push(EditedDungeon { session: session.clone(), kind });
        }
    }

    pub fn has_what_if(&self) -> bool {
        self.0.iter().any(|edited| edited.kind == EditKind::WhatIf)
    }

    pub fn undo_what_ifs(&mut self) {
        self.0.retain(|edited| edited.kind != EditKind::WhatIf);
    }

    /// Turns the edits made during a detour into ordinary unsaved edits.
    pub fn keep_what_ifs(&mut self) {
        let is_what_if = |edited: &mut EditedDungeon| edited.kind == EditKind::WhatIf;
        let what_ifs: Vec<_> = self.0.extract_if(.., is_what_if).collect();
        for what_if in what_ifs {
            self.record(&what_if.session, EditKind::Ordinary);
        }
    }

    /// Lets go of the version of the dungeon that `saved` holds, which is in a file now.
    pub fn note_saved(&mut self, saved: &Session) {
        self.0.retain(|edited| !Arc::ptr_eq(&edited.session.solved, &saved.solved));
    }
}

impl App {
    /// Starts a job that applies an edit, undo or redo to the dungeon and solves it again.
    pub(super) fn revise(&mut self, revision: Revision) {
        let (mut session, effort) = self.session_to_change();
        self.start(Job::computing("Solving", effort, move |_| {
            let (applied, declined) = session.revise(revision);
            JobResult::Revised(session, applied, declined)
        }));
    }

    /// Shows the session that an edit produced, and tracks it while it is unsaved.
    pub(super) fn show_revised(
        &mut self,
        session: Session,
        applied: Option<AppliedChange>,
        declined: Option<Declined>,
    ) {
        let kind = if self.before_detour.is_some() {
            EditKind::WhatIf
        } else if self.page().is_some() {
            EditKind::OnPage
        } else {
            EditKind::Ordinary
        };
        self.unsaved.record(&session, kind);
        self.session.replace_with(session);
        self.mode.receive_revision(applied, &mut self.session);
        self.notice = declined.map(|declined| declined.why);
    }

    /// The dungeons that would be lost if the app ended now.
    pub fn unsaved_dungeons(&self) -> impl Iterator<Item = &Dungeon> {
        self.unsaved.0.iter().map(|edited| &edited.session.solved.dungeon)
    }

    /// Whether `departure` leaves the user no way back to the `edited` dungeon, so that they must
    /// be asked to save it first.
    fn abandons(&self, departure: &Departure, edited: &EditedDungeon) -> bool {
        match departure {
            Departure::Quit => true,
            // A lesson's page shows its edits again when the reader returns.
            _ if edited.kind == EditKind::OnPage => false,
            // A trap that opens as a detour has Esc as the way back.
            Departure::Trap(_) => self.before_detour.is_none() && !self.questions_are_detours(),
            // Only the dungeon on screen is kept.
            Departure::KeepDetour => edited.session.dungeon_id != self.session.dungeon_id,
            _ => true,
        }
    }

    /// The newest edits that `departure` would abandon.
    pub(super) fn edits_at_stake(&self, departure: &Departure) -> Option<&Session> {
        let edited = self.unsaved.0.iter().rfind(|edited| self.abandons(departure, edited))?;
        Some(&edited.session)
    }

    /// Asks about each edited dungeon that would be abandoned, and departs when none is left.
    pub(super) fn ask_and_depart(&mut self, departure: Departure) {
        let Some(edited) = self.edits_at_stake(&departure) else {
            return self.depart(departure);
        };
        let is_on_screen = Arc::ptr_eq(&edited.solved, &self.session.solved);
        let out_of_sight = if is_on_screen { None } else { Some(edited.solved.clone()) };
        self.show_dialog(Dialog::Picker(Picker::unsaved(departure, out_of_sight)));
    }

    /// Stops tracking the edits of `answered`, which the user has just saved or discarded, and goes
    /// on with `departure`, which may ask about another dungeon.
    pub(super) fn forget_edits_and_depart(&mut self, answered: &Session, departure: Departure) {
        let mut edits = std::mem::take(&mut self.unsaved.0);
        edits.retain(|edited| {
            let is_same_dungeon = edited.session.dungeon_id == answered.dungeon_id;
            let was_asked_about = is_same_dungeon && self.abandons(&departure, edited);
            !was_asked_about
        });
        self.unsaved.0 = edits;
        self.ask_and_depart(departure);
    }

    pub(super) fn discard_and_depart(&mut self, departure: Departure) {
        if let Some(discarded) = self.edits_at_stake(&departure).cloned() {
            self.forget_edits_and_depart(&discarded, departure);
        }
    }
}
