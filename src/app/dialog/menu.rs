//! The one menu: the main things to do, and the keys of this screen. Typing finds everything.

use super::picker::WAYS_TO_PRACTISE;
use crate::app::cursor::ListCursor;
use crate::app::keys::{Binding, KeySet, Keymap, MENU_FRONT, key_for};
use crate::app::{Action, Direction, Panel, PanelSection, Response, Settings, ThemeName, Typed};
use crate::text::{Ink, Phrase, harmless, phrase};

const MAX_FILTER_BYTES: usize = 30;

struct MenuEntry {
    binding: &'static Binding,
    /// The names of its keys, which is empty where this screen has another use for them.
    keys: String,
}

impl MenuEntry {
    /// The menu's entry for `binding`, naming only those of its keys that work under `keymap`.
    fn new(binding: &'static Binding, keymap: &Keymap, ascii: bool) -> Self {
        let actions = match binding.action {
            Action::WaysToPractise => WAYS_TO_PRACTISE.to_vec(),
            action => vec![action],
        };
        let mut labels = Vec::new();
        for action in actions {
            let mut keys = binding.keys.iter().copied().chain(key_for(action));
            if let Some(key) = keys.find(|&key| keymap.action(key) == Some(action)) {
                labels.push(key.label(ascii));
            }
        }
        Self { binding, keys: labels.join(" ") }
    }

    fn row(&self) -> Vec<Phrase> {
        vec![Ink::Key.of(&self.keys), self.binding.label.into()]
    }

    /// Whether `filter` finds this entry, by its label, its description or its keys.
    fn matches(&self, filter: &str) -> bool {
        let Binding { label, about, .. } = self.binding;
        has_words_starting(&format!("{label} {about}"), filter) || self.keys == filter
    }

    fn matches_by_label_or_keys(&self, filter: &str) -> bool {
        has_words_starting(self.binding.label, filter) || self.keys == filter
    }
}

/// Whether each word of `filter` starts a word of `text`, in any case: `ra du` finds
/// `Random dungeon`.
fn has_words_starting(text: &str, filter: &str) -> bool {
    let text = text.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphanumeric() && c != '+');
    let is_there = |wanted: &str| words().any(|word| word.starts_with(wanted));
    filter.to_lowercase().split_whitespace().all(is_there)
}

pub struct Menu {
    commands: Vec<MenuEntry>,
    keys_here: Vec<MenuEntry>,
    filter: String,
    /// The selection, among the entries that the filter leaves.
    cursor: ListCursor,
    /// Without colour the boards mark cells with brackets, which need a legend.
    explains_brackets: bool,
}

impl Menu {
    /// The menu for a screen with `keymap`: the app's commands, and that screen's own keys.
    pub fn new(keymap: &Keymap, Settings { ascii, theme, .. }: Settings) -> Self {
        let entry = |binding| MenuEntry::new(binding, keymap, ascii);
        let quit = KeySet::General.bindings().filter(|binding| binding.action == Action::Quit);
        let commands: Vec<_> = KeySet::Commands.bindings().chain(quit).map(entry).collect();

        let mut keys_here: Vec<MenuEntry> = Vec::new();
        for (binding, _) in keymap.shown_entries() {
            let is_listed =
                commands.iter().chain(&keys_here).any(|it| it.binding.action == binding.action);
            // Paging keys that the footer does not name, as outside a lesson, repeat other keys.
            let is_duplicate = matches!(binding.action, Action::Page(_)) && binding.hint.is_empty();
            if !is_listed && !is_duplicate && is_worth_listing(binding.action) {
                keys_here.push(entry(binding));
            }
        }
        let mut menu = Self {
            commands,
            keys_here,
            filter: String::new(),
            cursor: ListCursor { index: 0, count: 0 },
            explains_brackets: ascii || theme == ThemeName::Mono,
        };
        menu.refilter();
        menu
    }

    /// The left column: the commands that match the filter, or the main ones if nothing is typed.
    fn commands_listed(&self) -> Vec<&MenuEntry> {
        if self.filter.is_empty() {
            let entry = |&action| self.commands.iter().find(|entry| entry.binding.action == action);
            return MENU_FRONT.iter().filter_map(entry).collect();
        }
        self.commands.iter().filter(|entry| entry.matches(&self.filter)).collect()
    }

    /// Every entry on show, in the cursor's order: the commands, and then this screen's keys.
    fn listed(&self) -> Vec<&MenuEntry> {
        let mut listed = self.commands_listed();
        listed.extend(self.keys_here.iter().filter(|entry| entry.matches(&self.filter)));
        listed
    }

    /// Selects the first entry whose label matches the filter, or else just the first entry.
    fn refilter(&mut self) {
        let listed = self.listed();
        let named = listed.iter().position(|entry| entry.matches_by_label_or_keys(&self.filter));
        self.cursor = ListCursor { index: named.unwrap_or(0), count: listed.len() };
    }

    /// The same place in the other column, or as near to it as that one reaches.
    fn index_in_other_column(&self) -> usize {
        let ListCursor { index, count } = self.cursor;
        let left_rows = self.commands_listed().len();
        let other = if index < left_rows {
            left_rows + index
        } else {
            (index - left_rows).min(left_rows.saturating_sub(1))
        };
        other.min(count.saturating_sub(1))
    }

    pub fn panel(&self) -> Panel {
        let listed = self.listed();
        let (commands, keys_here) = listed.split_at(self.commands_listed().len());
        let mut sections = Vec::new();
        for (title, entries) in [("Do", commands), ("Keys here", keys_here)] {
            if !entries.is_empty() {
                let rows = entries.iter().map(|entry| entry.row()).collect();
                sections.push(PanelSection { title: title.into(), rows });
            }
        }
        let invitation = if self.filter.is_empty() { " type to find anything else" } else { "" };
        let filter = Ink::Strong.of(harmless(&self.filter));
        let about = listed.get(self.cursor.index).map_or("Nothing matches.", |it| it.binding.about);
        let mut below = vec![Ink::Muted.of(about)];
        if self.explains_brackets {
            below.push(
                "Marks: [current]  {chosen}  (passed over)  <decisive>  !flawed route!".into(),
            );
        }
        Panel {
            above: vec![phrase![
                Ink::Key.of("> "),
                filter,
                Typed::CURSOR,
                Ink::Muted.of(invitation)
            ]],
            sections,
            selected: Some(self.cursor.index),
            below,
            keeps_its_size: true,
            ..Panel::titled("Menu")
        }
    }

    pub fn update(&mut self, action: Action) -> Response {
        match action {
            Action::Type(c) if self.filter.len() < MAX_FILTER_BYTES => self.filter.push(c),
            Action::Erase => drop(self.filter.pop()),
            Action::Clear => self.filter.clear(),
            Action::Move(Direction::Left | Direction::Right) => {
                self.cursor.index = self.index_in_other_column();
                return Response::Handled;
            }
            _ => {
                let Some(chosen) = self.cursor.choose(action) else { return Response::Handled };
                return Response::Act(self.listed()[chosen].binding.action);
            }
        }
        self.refilter();
        Response::Handled
    }
}

/// Whether the menu lists `action`. Moving and typing are of use only as keys, and need no telling.
fn is_worth_listing(action: Action) -> bool {
    use Action::{Erase, Menu, Move, Pan, Type};
    !matches!(action, Move(_) | Pan(_) | Type(_) | Erase | Menu)
}
