//! One line of typing: a file name, a step or a cell.

use std::path::Path;

use tui_input::{Input, InputRequest};

use crate::app::keys::KeySet;
use crate::app::{Action, Document, Job, JobResult, Panel, Response, Session, Typed, WriteOrder};
use crate::dungeon::Pos;
use crate::system::file_name::{Completion, complete, path_of};
use crate::text::{Ink, Phrase, harmless, phrase};

enum PromptPurpose {
    GoTo,
    Open,
    Write(Document),
}

pub struct Prompt {
    purpose: PromptPurpose,
    line: Input,
    /// The line is still our suggestion, which typing replaces.
    is_suggestion: bool,
    wants_completion: bool,
    title: &'static str,
    explanation: String,
    /// An error, or the names that the line could go on to.
    remark: Vec<Phrase>,
}

impl Prompt {
    fn new(purpose: PromptPurpose, title: &'static str, explanation: impl Into<String>) -> Self {
        Self {
            purpose,
            line: Input::default(),
            is_suggestion: false,
            wants_completion: false,
            title,
            explanation: explanation.into(),
            remark: Vec::new(),
        }
    }

    /// The same prompt with `line` filled in, which Enter accepts and typing replaces.
    fn suggesting(self, line: impl Into<String>) -> Self {
        Self { line: Input::new(line.into()), is_suggestion: true, ..self }
    }

    /// The same prompt with `path` typed in, and the `error` that it led to.
    pub fn failed(self, path: &Path, error: String) -> Self {
        let remark = error.lines().map(|line| Ink::Bad.of(line)).collect();
        Self { remark, ..self.suggesting(path.to_string_lossy()) }
    }

    pub fn go_to(session: &Session) -> Self {
        let last = session.player.last_step();
        let corner = session.solved.size().princess().typed();
        let explanation = format!("A step from 0 to {last}, or a cell from 0,0 to {corner}.");
        Self::new(PromptPurpose::GoTo, "Go to", explanation)
    }

    pub fn open() -> Self {
        Self::new(PromptPurpose::Open, "Open", "A file name, or a grid such as [[-2,3],[1,-5]].")
    }

    /// The prompt for the name of the file to save or export `document` to.
    pub fn write(document: Document, session: &Session) -> Self {
        const FORMATS: &str = "End the name in .png or .svg for this view, .html for a page that \
                               steps, .gif or .cast for the animation, or .md for a worksheet. A name \
                               with %02d gives a picture for each step.";
        if let Document::Export = document {
            return Self::new(PromptPurpose::Write(document), "Export", FORMATS)
                .suggesting(format!("dungeon-step-{}.svg", session.player.step()));
        }
        let own_name = session.own_file.as_ref().and_then(|file| file.path.to_str());
        Self::new(PromptPurpose::Write(document), "Save as JSON", "The name of the file.")
            .suggesting(own_name.unwrap_or("dungeon.json"))
    }

    /// What a confirmed `line` asks for. Gives `None` for a step or a cell that does not exist.
    fn interpret(&self, line: &str, session: &Session) -> Option<Response> {
        let is_grid = line.contains(['[', '{']) && line.ends_with([']', '}', ';', ')']);
        Some(match &self.purpose {
            PromptPurpose::GoTo => match (line.parse(), line.parse::<Pos>()) {
                (Ok(step), _) if step <= session.player.last_step() => Response::Seek(step),
                (_, Ok(pos)) if session.solved.size().contains(pos) => Response::Visit(pos),
                _ => return None,
            },
            PromptPurpose::Open if is_grid => Response::OpenTyped(line.into()),
            PromptPurpose::Open => Response::Open(path_of(line)),
            PromptPurpose::Write(document) => {
                let path = path_of(line);
                let document = document.clone();
                Response::Write(WriteOrder { path, document, may_replace: false })
            }
        })
    }

    fn edit(&mut self, request: InputRequest) {
        if self.is_suggestion && matches!(request, InputRequest::InsertChar(_)) {
            self.line.reset();
        }
        self.is_suggestion = false;
        self.line.handle(request);
        self.remark.clear();
    }

    /// Inserts pasted `text` at the cursor, all at once, since a character at a time is slow.
    pub fn insert(&mut self, text: &str) {
        if self.is_suggestion {
            self.line.reset();
        }
        self.is_suggestion = false;
        let cursor = self.line.cursor();
        let mut letters = self.line.value().chars();
        let before: String = letters.by_ref().take(cursor).collect();
        let line = format!("{before}{text}{}", letters.as_str());
        self.line = Input::new(line).with_cursor(cursor + text.chars().count());
        self.remark.clear();
    }

    /// Takes the line that Tab completed, and lists the file names if several match.
    pub fn completed(&mut self, Completion { line, names }: Completion) {
        const MAX_NAMES: usize = 12;
        self.line = Input::new(line);
        self.is_suggestion = false;
        let mut listed = harmless(&names[..names.len().min(MAX_NAMES)].join("   "));
        if names.len() > MAX_NAMES {
            listed += &format!("   and {} more", names.len() - MAX_NAMES);
        }
        self.remark = match names.len() {
            0 => vec![Ink::Muted.of("No file's name starts like that.")],
            1 => Vec::new(),
            _ => vec![Ink::Muted.of(listed)],
        };
    }

    /// The typed line as it is drawn, with its cursor. A very long one is cut on each side of that.
    fn shown_line(&self) -> Phrase {
        const MAX_EACH_SIDE: usize = 200;
        let skipped = self.line.cursor().saturating_sub(MAX_EACH_SIDE);
        let mut letters = self.line.value().chars().skip(skipped);
        let mut take_next = |count| harmless(&letters.by_ref().take(count).collect::<String>());
        let before = take_next(self.line.cursor() - skipped);
        let under_cursor = take_next(1);
        let after = take_next(MAX_EACH_SIDE);
        let ink = if self.is_suggestion { Ink::Current } else { Ink::Strong };
        let cursor = if under_cursor.is_empty() {
            Typed::CURSOR.into()
        } else {
            Ink::Current.of(under_cursor)
        };
        phrase![Ink::Key.of("> "), ink.of(before), cursor, ink.of(after)]
    }

    pub fn key_set(&self) -> KeySet {
        if matches!(self.purpose, PromptPurpose::GoTo) {
            KeySet::Prompt
        } else {
            KeySet::FilePrompt
        }
    }

    pub fn panel(&self) -> Panel {
        Panel {
            above: vec![self.explanation.as_str().into(), Phrase::default(), self.shown_line()],
            below: self.remark.clone(),
            ..Panel::titled(self.title)
        }
    }

    pub fn update(&mut self, action: Action, session: &Session) -> Response {
        match action {
            Action::Type(c) => self.edit(InputRequest::InsertChar(c)),
            Action::EditLine(request) => self.edit(request),
            Action::Complete => self.wants_completion = true,
            Action::Confirm if !self.line.value().trim().is_empty() => {
                if let Some(response) = self.interpret(self.line.value().trim(), session) {
                    return response;
                }
                self.remark = vec![Ink::Bad.of("There is no such step or cell.")];
            }
            _ => {}
        }
        Response::Handled
    }

    /// The search for file names, if Tab has asked for one.
    pub fn job(&mut self) -> Option<Job> {
        if !self.wants_completion {
            return None;
        }
        self.wants_completion = false;
        let line = self.line.to_string();
        Some(Job::io("Looking", move |_| JobResult::Completed(complete(&line))))
    }
}
