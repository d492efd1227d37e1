//! All that is in front of the user, as one value that can be put aside and shown again.

use super::activity::Activity;
use super::mode::{MODE_JOB, Mode};
use super::{App, Session};

#[derive(Clone)]
pub struct Screen {
    pub activity: Activity,
    pub session: Session,
    pub mode: Mode,
}

impl App {
    /// Pauses the player, and gives a copy of what is on screen.
    pub(super) fn paused_screen(&mut self) -> Screen {
        self.session.player.pause();
        Screen {
            activity: self.activity.clone(),
            session: self.session.clone(),
            mode: self.mode.clone(),
        }
    }

    /// Shows `screen` in place of the current one. Any unsaved edits stay in `self.unsaved`.
    pub(super) fn show_screen(&mut self, screen: Screen) {
        self.activity = screen.activity;
        self.session.replace_with(screen.session);
        self.set_mode(screen.mode);
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.jobs.cancel_labelled(MODE_JOB);
        self.mode = mode;
    }
}
