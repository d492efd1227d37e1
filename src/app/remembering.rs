//! Keeping the app's memory in its file. An app that was given no file touches none.

use anyhow::Result;

use super::{App, Task};
use crate::memory::{Fact, StateFile};

impl App {
    /// Starts from what `file` holds, and adds to it from now on.
    pub fn recall(&mut self, file: Result<StateFile>) {
        match file.and_then(|file| Ok((file.read()?, file))) {
            Ok((memory, file)) => (self.memory, self.state_file) = (memory, Some(file)),
            Err(error) => self.stop_remembering(&error),
        }
    }

    pub(super) fn remember(&mut self, fact: Fact) {
        let before = self.memory.clone();
        self.memory.add(&fact);
        let Some(file) = self.state_file.clone().filter(|_| self.memory != before) else { return };
        let write = move |_: &_| file.add(&fact);
        let task = Task::io("Remembering", write, |app, written| {
            if let Err(error) = written {
                app.stop_remembering(&error);
            }
        });
        self.start(task.in_background());
    }

    fn stop_remembering(&mut self, error: &anyhow::Error) {
        self.state_file = None;
        let earlier = self.notice.take().map(|notice| notice + " ").unwrap_or_default();
        self.show_notice(format!("{earlier}Nothing will be remembered: {error:#}."));
    }
}
