//! A choice from a short list, by arrows, by click, or by the key beside each entry.

use super::Dialog;
use crate::app::keys::Context;
use crate::app::{Action, Departure, Direction, Intent, Panel, Session, StepDirection, WriteOrder};
use crate::approach::APPROACHES;
use crate::dungeon::examples::EXAMPLES;
use crate::origin::{Loaded, Origin};
use crate::text::{Ink, Phrase};

pub struct Picker {
    panel: Panel,
    entries: Vec<(Option<char>, Intent)>,
    selected: usize,
}

/// 1 to 9 and then 0, as on the keyboard.
pub fn digit(index: usize) -> Option<char> {
    "1234567890".chars().nth(index)
}

impl Picker {
    fn titled(title: &str) -> Self {
        Self { panel: Panel::titled(title), entries: Vec::new(), selected: 0 }
    }

    fn add(
        &mut self,
        key: Option<char>,
        columns: impl IntoIterator<Item = Phrase>,
        intent: Intent,
    ) {
        self.panel
            .rows
            .push([Ink::Key.of(key.unwrap_or(' '))].into_iter().chain(columns).collect());
        self.entries.push((key, intent));
    }

    pub fn examples(session: &Session) -> Self {
        let mut menu = Self::titled("Examples");
        for (index, example) in EXAMPLES.iter().enumerate() {
            let loaded = Loaded::example(example);
            let columns =
                [example.name.into(), Ink::Muted.of(loaded.dungeon.size()), example.teaches.into()];
            menu.add(digit(index), columns, Intent::load(loaded));
            if session.origin == Origin::Example(example) {
                menu.selected = index;
            }
        }
        menu
    }

    pub fn approaches(session: &Session) -> Self {
        let mut menu = Self::titled("Approaches");
        for (index, &approach) in APPROACHES.iter().enumerate() {
            let label = Ink::Bad.of(if approach.flaw.is_some() { "flawed" } else { "" });
            menu.add(
                digit(index),
                [approach.name.into(), approach.method.into(), label],
                Intent::Choose(approach),
            );
            if session.approach == approach {
                menu.selected = index;
            }
        }
        menu
    }

    pub fn unsaved(departure: Departure) -> Self {
        let mut menu = Self::titled("Unsaved edits");
        menu.panel.above.push("This dungeon has edits that are not saved.".into());
        menu.add(Some('s'), ["Save them first".into()], Intent::SaveAnd(departure.clone()));
        menu.add(Some('d'), ["Discard them".into()], Intent::DiscardAnd(departure));
        menu.add(Some('c'), ["Cancel".into()], Intent::Nothing);
        menu
    }

    pub fn replace(order: WriteOrder, what_is_there: String) -> Self {
        let mut menu = Self::titled("Replace the file?");
        menu.panel.above.push(what_is_there.into());
        menu.add(Some('n'), ["No, keep it".into()], Intent::Tell("Nothing was written.".into()));
        menu.add(
            Some('y'),
            ["Yes, replace it".into()],
            Intent::Write(WriteOrder { may_replace: true, ..order }),
        );
        menu
    }
}

impl Dialog for Picker {
    fn context(&self) -> Context {
        Context::Menu
    }

    fn panel(&self) -> Panel {
        Panel { selected: Some(self.selected), ..self.panel.clone() }
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        let chosen = match action {
            Action::Move(to) | Action::Wheel(to) => {
                let sense =
                    if to == Direction::Up { StepDirection::Back } else { StepDirection::Forward };
                self.selected = sense.around(self.selected, self.entries.len());
                None
            }
            Action::Confirm => Some(self.selected),
            Action::Pick(index) => Some(index).filter(|&index| index < self.entries.len()),
            Action::Type(key) => self.entries.iter().position(|entry| entry.0 == Some(key)),
            _ => None,
        };
        chosen.map(|index| self.entries.swap_remove(index).1)
    }

    fn is_last_call(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.1, Intent::DiscardAnd(Departure::Quit)))
    }
}
