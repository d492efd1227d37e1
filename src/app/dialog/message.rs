//! Something to read: the help, an error, a command line.

use super::Dialog;
use crate::app::keys::{Binding, Context, Key, Keymap};
use crate::app::{Action, Direction, Intent, Session, Sheet};
use crate::scene::legend;
use crate::text::{Ink, Phrase, phrase};

pub struct Message(Sheet);

impl Message {
    pub fn new(title: &str, lines: impl IntoIterator<Item = Phrase>) -> Self {
        Self(Sheet { above: lines.into_iter().collect(), ..Sheet::titled(title) })
    }

    /// The keys in force, in two columns.
    pub fn help(keymap: &Keymap, ascii: bool) -> Self {
        let label = |keys: &[(Key, Action)]| match keys {
            [(Key::Shift(_), _), ..] => "Shift-arrow".into(),
            [_, _, _, _] => "arrows".into(),
            _ => keys.iter().map(|(key, _)| key.label(ascii)).collect::<Vec<_>>().join(" "),
        };
        let entry =
            |(binding, keys): &(&Binding, Vec<_>)| [Ink::Key.of(label(keys)), binding.help.into()];
        let entries: Vec<_> = keymap.entries().iter().map(entry).collect();
        let mut marks = Phrase::default();
        legend().into_iter().for_each(|(mark, _)| marks.push(phrase![mark, "  "]));
        let (left, right) = entries.split_at(entries.len().div_ceil(2));
        let rows = left.iter().enumerate().map(|(index, first)| {
            first.iter().chain(right.get(index).into_iter().flatten()).cloned().collect()
        });
        Self(Sheet { rows: rows.collect(), below: vec![marks], ..Sheet::titled("Keys") })
    }
}

impl Dialog for Message {
    fn context(&self) -> Context {
        Context::Message
    }

    fn sheet(&self) -> Sheet {
        self.0.clone()
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        match action {
            Action::Move(Direction::Up) | Action::Wheel(Direction::Up) => {
                self.0.scroll = self.0.scroll.saturating_sub(1)
            }
            Action::Move(_) | Action::Wheel(_) => self.0.scroll += 1,
            Action::Help => return Some(Intent::Nothing),
            _ => {}
        }
        None
    }

    fn scrolled(&mut self, lines: usize) {
        self.0.scroll = lines;
    }
}
