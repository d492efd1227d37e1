//! A progress bar on standard error, drawn only on a terminal and wiped when dropped.

use std::io::{self, IsTerminal, Write};

pub struct Progress {
    /// What is on the line now, or `None` where nothing may be drawn.
    shown: Option<String>,
}

impl Progress {
    /// A progress bar that draws nothing unless standard error is a terminal.
    pub fn on_stderr() -> Self {
        Self { shown: io::stderr().is_terminal().then(String::new) }
    }

    pub fn show(&mut self, doing: &str, done: usize, total: usize) {
        const WIDTH: usize = 24;
        let filled = "#".repeat(WIDTH * done.min(total) / total.max(1));
        self.redraw(format!("{doing} [{filled:-<WIDTH$}] {done}/{total}"));
    }

    /// Writes `line` over the one on show, padded to cover it. An empty line wipes the bar.
    fn redraw(&mut self, line: String) {
        if let Some(shown) = &mut self.shown
            && *shown != line
        {
            let _ = write!(io::stderr(), "\r{line:width$}\r", width = shown.len());
            *shown = line;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.redraw(String::new());
    }
}
