//! One line of typing: a file name, a step or a cell.

use std::path::{Path, PathBuf};

use super::Dialog;
use crate::app::keys::Context;
use crate::app::{Action, Departure, Document, Intent, Session, Sheet, Typed, Writing};
use crate::dungeon::Pos;
use crate::dungeon::read::{self, Choices};
use crate::origin::{Loaded, Origin};
use crate::text::{Ink, Phrase, harmless, phrase};

type Interpret = Box<dyn Fn(&str, &Session) -> Result<Intent, String> + Send>;

pub struct Prompt {
    title: &'static str,
    explanation: String,
    line: String,
    /// The line is still our suggestion, which typing replaces.
    is_suggestion: bool,
    error: Option<String>,
    interpret: Interpret,
}

impl Prompt {
    fn new(
        title: &'static str,
        explanation: impl Into<String>,
        line: String,
        interpret: Interpret,
    ) -> Self {
        Self {
            title,
            explanation: explanation.into(),
            is_suggestion: !line.is_empty(),
            line,
            error: None,
            interpret,
        }
    }

    pub fn failed(self, path: &Path, error: String) -> Self {
        Self {
            line: path.to_string_lossy().into(),
            is_suggestion: true,
            error: Some(error),
            ..self
        }
    }

    pub fn go_to(session: &Session) -> Self {
        let (last, corner) = (session.player.last_step(), session.solved.size().princess());
        let explanation = format!(
            "A step from 0 to {last}, or a cell from 0,0 to {},{}.",
            corner.row, corner.col
        );
        let interpret =
            move |line: &str, session: &Session| match (line.parse(), line.parse::<Pos>()) {
                (Ok(step), _) if step <= last => Ok(Intent::Seek(step)),
                (_, Ok(pos)) if session.solved.size().contains(pos) => Ok(Intent::Visit(pos)),
                _ => Err("There is no such step or cell.".into()),
            };
        Self::new("Go to", explanation, String::new(), Box::new(interpret))
    }

    /// It takes a grid too, since some terminals deliver a paste as keystrokes.
    pub fn open() -> Self {
        let interpret = |line: &str, _: &Session| {
            if !line.contains(['[', '{']) || !line.ends_with([']', '}', ';', ')']) {
                return Ok(Intent::Open(path_of(line)));
            }
            let reading =
                read::from_text(line, Choices::default()).map_err(|error| error.to_string())?;
            Ok(Intent::load(Loaded::read(reading, Origin::Typed)))
        };
        Self::new(
            "Open",
            "A file name, or a grid such as [[-2,3],[1,-5]].",
            String::new(),
            Box::new(interpret),
        )
    }

    pub fn save(session: &Session, then: Option<Departure>) -> Self {
        let own_name = session.own_file.as_ref().and_then(|file| file.path.to_str());
        let name = own_name.unwrap_or("dungeon.json");
        let interpret =
            move |line: &str, _: &Session| Ok(write(line, Document::Dungeon(then.clone())));
        Self::new("Save as JSON", "The name of the file.", name.into(), Box::new(interpret))
    }

    pub fn export(session: &Session) -> Self {
        let explanation = "End the name in .png or .svg for this view, .html for a page that steps, .gif or .cast for the animation, or .md for a worksheet. A name with %02d gives a picture for each step.";
        let interpret = |line: &str, _: &Session| Ok(write(line, Document::Export));
        Self::new(
            "Export",
            explanation,
            format!("dungeon-step-{}.svg", session.player.step()),
            Box::new(interpret),
        )
    }
}

fn write(line: &str, document: Document) -> Intent {
    Intent::Write(Writing { path: path_of(line), document, may_replace: false })
}

/// No shell has seen the line, so `~` and the quotes of a dragged-in file are still there.
fn path_of(line: &str) -> PathBuf {
    let unquoted = ['\'', '"']
        .iter()
        .find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(line);
    match (unquoted.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => unquoted.into(),
    }
}

impl Dialog for Prompt {
    fn context(&self) -> Context {
        Context::Prompt
    }

    fn sheet(&self) -> Sheet {
        const MOST_SHOWN: usize = 200;
        let start = self.line.char_indices().nth_back(MOST_SHOWN).map_or(0, |(at, _)| at);
        let ink = if self.is_suggestion { Ink::Current } else { Ink::Strong };
        let line = phrase![Ink::Key.of("> "), ink.of(harmless(&self.line[start..])), Typed::CURSOR];
        let below = self
            .error
            .iter()
            .flat_map(|error| error.lines())
            .map(|line| Ink::Bad.of(line))
            .collect();
        Sheet {
            above: vec![self.explanation.as_str().into(), Phrase::default(), line],
            below,
            ..Sheet::titled(self.title)
        }
    }

    fn handle(&mut self, action: Action, session: &Session) -> Option<Intent> {
        match action {
            Action::Type(c) if self.is_suggestion => self.line = c.into(),
            Action::Type(c) => self.line.push(c),
            Action::Erase => drop(self.line.pop()),
            Action::Clear => self.line.clear(),
            Action::Confirm if !self.line.trim().is_empty() => {
                return (self.interpret)(self.line.trim(), session)
                    .map_err(|why| self.error = Some(why))
                    .ok();
            }
            _ => return None,
        }
        (self.is_suggestion, self.error) = (false, None);
        None
    }
}
