//! A choice from a list, by arrows, by click, or by the key beside each entry.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::cursor::{ListCursor, digit};
use crate::app::keys::{Key, KeySet};
use crate::app::{
    Action, Departure, Document, ModeName, OpenPage, Panel, Response, Session, WriteOrder,
};
use crate::dungeon::examples::EXAMPLES;
use crate::lesson::Page;
use crate::memory::LessonRecord;
use crate::origin::{Loaded, Origin};
use crate::solution::Solved;
use crate::system::files::shown;
use crate::text::{Ink, Phrase};

pub const WAYS_TO_PRACTISE: [Action; 3] =
    [Action::Practice, Action::Enter(ModeName::Quiz), Action::Enter(ModeName::Play)];

pub struct Picker {
    panel: Panel,
    entries: Vec<(Option<char>, Response)>,
    cursor: ListCursor,
    /// In a list whose entries are chosen by number, the digits typed so far, or 0 for none. `None`
    /// in a list whose entries have keys.
    typed_number: Option<usize>,
    /// The dungeon that the question is about, if that is not the one on screen.
    shown: Option<Arc<Solved>>,
}

impl Picker {
    fn titled(title: &str) -> Self {
        Self {
            panel: Panel::titled(title),
            entries: Vec::new(),
            cursor: ListCursor { index: 0, count: 0 },
            typed_number: None,
            shown: None,
        }
    }

    /// Adds an entry that shows `columns`, and gives `response` when it or its `key` is chosen.
    fn add(&mut self, key: Option<char>, columns: impl Into<Vec<Phrase>>, response: Response) {
        let mut row = columns.into();
        let has_key_column = self.typed_number.is_none();
        if has_key_column {
            row.insert(0, Ink::Key.of(key.unwrap_or(' ')));
        }
        self.panel.rows.push(row);
        self.entries.push((key, response));
        self.cursor.count += 1;
    }

    pub fn examples(session: &Session) -> Self {
        let mut picker = Self::titled("Examples");
        for (index, example) in EXAMPLES.iter().enumerate() {
            let loaded = Loaded::example(example);
            let columns =
                [example.name.into(), Ink::Muted.of(loaded.dungeon.size()), example.teaches.into()];
            picker.add(digit(index), columns, Response::load(loaded));
            if session.origin == Origin::Example(example) {
                picker.cursor.index = index;
            }
        }
        picker
    }

    pub fn ways_to_practise() -> Self {
        let mut picker = Self::titled("Practise");
        for binding in KeySet::Commands.bindings() {
            if WAYS_TO_PRACTISE.contains(&binding.action)
                && let &[Key::Char(key)] = binding.keys
            {
                picker.add(Some(key), [binding.label.into()], Response::Act(binding.action));
            }
        }
        picker
    }

    /// A lesson's table of contents, with how each question went. A page is chosen by its number.
    pub fn contents(open: &OpenPage, record: Option<&LessonRecord>) -> Self {
        let lesson = open.lesson();
        let mut picker = Self { typed_number: Some(0), ..Self::titled(&lesson.title) };
        for (index, page) in lesson.pages.iter().enumerate() {
            let columns = [
                Ink::Muted.of(page.part.as_deref().unwrap_or_default()),
                Ink::Key.of(format!("{:2}", index + 1)),
                page.title.as_str().into(),
                first_answer(page, record),
            ];
            picker.add(None, columns, Response::Act(Action::TurnTo(index)));
        }
        picker.cursor.index = open.index();
        picker
    }

    /// Asks whether to save or discard edits, on screen or `out_of_sight`, before `departure`.
    pub fn unsaved(departure: Departure, out_of_sight: Option<Arc<Solved>>) -> Self {
        let question = match out_of_sight {
            None => "This dungeon has edits that are not saved.",
            Some(_) => "An earlier dungeon has edits that are not saved.",
        };
        let mut picker = Self { shown: out_of_sight, ..Self::titled("Unsaved edits") };
        picker.panel.above.push(question.into());
        let save = Response::AskForName(Document::Dungeon(Some(departure.clone())));
        picker.add(Some('s'), ["Save them first".into()], save);
        picker.add(Some('d'), ["Discard them".into()], Response::DiscardAnd(departure));
        picker.add(Some('c'), ["Cancel".into()], Response::Close);
        picker
    }

    /// Asks whether to open one of the files in which an earlier run kept unsaved edits.
    pub fn rescued(paths: &[PathBuf]) -> Self {
        let mut picker = Self::titled("Edits that were not saved");
        picker.panel.above.push("An earlier run ended before it could ask, and kept them.".into());
        for (index, path) in paths.iter().enumerate() {
            let open = format!("Open {}", shown(path));
            let answered = Response::RescuesAnswered(vec![path.clone()]);
            let response = Response::All(vec![answered, Response::Open(path.clone())]);
            picker.add(digit(index), [open.into()], response);
        }
        picker.add(Some('n'), ["Not now. Ask again next time".into()], Response::Close);
        let never = Response::RescuesAnswered(paths.to_vec());
        picker.add(Some('d'), ["Do not ask again. Nothing is deleted".into()], never);
        picker
    }

    /// Asks whether `order` may overwrite the file that `what_is_there` describes.
    pub fn replace(order: WriteOrder, what_is_there: String) -> Self {
        let mut picker = Self::titled("Replace the file?");
        picker.panel.above.push(what_is_there.into());
        let rename = Response::AskForName(order.document.clone());
        picker.add(Some('n'), ["No, choose another name".into()], rename);
        let replace = Response::Write(WriteOrder { may_replace: true, ..order });
        picker.add(Some('y'), ["Yes, replace it".into()], replace);
        picker
    }

    pub fn panel(&self) -> Panel {
        Panel { selected: Some(self.cursor.index), ..self.panel.clone() }
    }

    /// Moves the selection, or gives the response of the entry that `action` chooses.
    pub fn update(&mut self, action: Action) -> Response {
        let is_numbered = self.typed_number.is_some();
        let chosen = match action {
            Action::Type(key) if is_numbered => {
                self.select_by_number(key);
                None
            }
            Action::Type(key) => self.entries.iter().position(|&(own, _)| own == Some(key)),
            _ => {
                if is_numbered {
                    // The next digit starts a new number.
                    self.typed_number = Some(0);
                }
                self.cursor.choose(action)
            }
        };
        let Some(index) = chosen else { return Response::Handled };
        // Every entry closes the picker, so its response can be moved out.
        let (_, response) = self.entries.swap_remove(index);
        response
    }

    /// Selects the entry whose number is being typed: `1` and then `2` select entry 12, or entry 2
    /// if there are fewer than 12.
    fn select_by_number(&mut self, key: char) {
        let before = self.typed_number.unwrap_or(0);
        self.typed_number = Some(0);
        let Some(digit) = key.to_digit(10).map(|digit| digit as usize) else { return };
        let is_listed = |number: &usize| (1..=self.cursor.count).contains(number);
        if let Some(number) = [before * 10 + digit, digit].into_iter().find(is_listed) {
            self.typed_number = Some(number);
            self.cursor.index = number - 1;
        }
    }

    /// The dungeon to draw beside the question, if that is not the one on screen.
    pub fn shown(&self) -> Option<&Solved> {
        self.shown.as_deref()
    }

    pub fn offers_to_quit(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.1, Response::DiscardAnd(Departure::Quit)))
    }
}

/// How the reader's first answer to the question of `page` went, in a word or two.
fn first_answer(page: &Page, record: Option<&LessonRecord>) -> Phrase {
    match record.and_then(|record| record.answers.get(&page.name)) {
        _ if page.question.is_none() => Phrase::default(),
        Some(answer) if answer.is_right => Ink::Good.of("correct"),
        Some(answer) if answer.said.parse::<i32>().is_ok() => {
            Ink::Bad.of(format!("missed: {}", answer.said))
        }
        Some(_) => Ink::Bad.of("missed"),
        None => Ink::Muted.of("?"),
    }
}
