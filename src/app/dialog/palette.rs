//! The menu of everything that can be done, and the help, which is grouped the same way.

use super::{Dialog, Message};
use crate::app::body::PanelSection;
use crate::app::keys::{Binding, Context, Group, Key, Keymap};
use crate::app::{
    Action, Direction, Intent, ModeName, Panel, Session, Settings, StepDirection, ThemeName, Typed,
};
use crate::text::{Ink, Phrase, harmless, phrase};

struct MenuEntry {
    binding: &'static Binding,
    keys: String,
    /// Stands after the label.
    second_key: Option<String>,
    /// Its key works only after leaving the mode, so running it leaves the mode.
    is_elsewhere: bool,
}

impl MenuEntry {
    fn new(binding: &'static Binding, keys: String) -> Self {
        Self { binding, keys, second_key: None, is_elsewhere: false }
    }

    fn row(&self) -> Vec<Phrase> {
        let second = self.second_key.as_ref().map(|key| phrase![", or ", Ink::Key.of(key)]);
        vec![Ink::Key.of(&self.keys), phrase![self.binding.label, second.unwrap_or_default()]]
    }

    /// Whether each word of `filter` starts a word of the label, or of anything said about it.
    fn matches(&self, filter: &str, looks_further: bool) -> bool {
        let Binding { label, about, group, .. } = self.binding;
        let text = format!("{label} {}", if looks_further { about } else { "" }).to_lowercase();
        let words = || text.split(|c: char| !c.is_alphanumeric() && c != '+');
        let is_there = |wanted: &str| words().any(|word| word.starts_with(wanted));
        let names_group = filter.trim().eq_ignore_ascii_case(&format!("{group:?}"));
        names_group || filter.to_lowercase().split_whitespace().all(is_there) || self.keys == filter
    }
}

fn sections<'a>(entries: impl IntoIterator<Item = &'a MenuEntry>, here: &str) -> Vec<PanelSection> {
    let entries: Vec<_> = entries.into_iter().collect();
    let section = |entries: &[&MenuEntry]| PanelSection {
        title: match entries[0].binding.group {
            Group::Here => here.into(),
            group => format!("{group:?}"),
        },
        rows: entries.iter().map(|entry| entry.row()).collect(),
    };
    entries.chunk_by(|a, b| a.binding.group == b.binding.group).map(section).collect()
}

/// The keys in force. Bindings that do the same thing share a row.
pub fn help(keymap: &Keymap, Settings { ascii, theme, .. }: Settings) -> Message {
    let mut bound: Vec<(&Binding, Vec<String>)> = Vec::new();
    for (binding, keys) in keymap.entries() {
        let keys = keys.iter().map(|key| key.label(ascii));
        match bound.iter_mut().find(|(other, _)| other.action == binding.action) {
            Some((_, others)) => others.extend(keys),
            None => bound.push((binding, keys.collect())),
        }
    }
    // A wider column of keys would push the third group off a small screen.
    const WIDEST_PAIR: usize = 6;
    let entry = |(binding, keys): (&'static Binding, Vec<String>)| match &keys[..] {
        [first, second, ..] if first.chars().count() + 1 + second.len() > WIDEST_PAIR => {
            MenuEntry { second_key: Some(second.clone()), ..MenuEntry::new(binding, first.clone()) }
        }
        _ => MenuEntry::new(binding, keys.join(" ")),
    };
    let mut entries: Vec<_> = bound.into_iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.binding.group);
    // In colour the marks are frames, which the formula's own colours explain.
    let has_brackets = ascii || theme == ThemeName::Mono;
    let marks = has_brackets.then(|| "[current]  {chosen}  (passed over)  <decisive>".into());
    let sections = sections(&entries, &keymap.place());
    Message(Panel { sections, below: Vec::from_iter(marks), ..Panel::titled("Keys") })
}

pub struct CommandPalette {
    entries: Vec<MenuEntry>,
    /// The title of the mode's own group.
    place: String,
    filter: String,
    /// Among the entries that match.
    selected: usize,
}

impl CommandPalette {
    pub fn new(keymap: &Keymap, mode: ModeName, ascii: bool) -> Self {
        let mut entries: Vec<MenuEntry> = Vec::new();
        for (binding, keys) in keymap.entries() {
            if !entries.iter().any(|entry| entry.binding.action == binding.action) {
                entries.push(MenuEntry::new(binding, keys[0].label(ascii)));
            }
        }
        for binding in Keymap::commands() {
            let is_listed = entries.iter().any(|entry| entry.binding.action == binding.action);
            if !is_listed && binding.action != Action::Enter(mode) {
                let keys = format!("{} {}", Key::ESC.label(ascii), binding.keys[0].label(ascii));
                entries.push(MenuEntry { is_elsewhere: true, ..MenuEntry::new(binding, keys) });
            }
        }
        // These are of use only as keys.
        entries.retain(|MenuEntry { binding, .. }| {
            use Action::{Erase, Find, Move, Pan, Suspend, Type};
            !matches!(binding.action, Move(_) | Pan(_) | Type(_) | Erase | Find | Suspend)
        });
        entries.sort_by_key(|entry| entry.binding.group);
        Self { entries, place: keymap.place(), filter: String::new(), selected: 0 }
    }

    fn matching(&self) -> Vec<&MenuEntry> {
        self.entries.iter().filter(|entry| entry.matches(&self.filter, true)).collect()
    }

    fn refilter(&mut self) {
        let is_named = |entry: &&MenuEntry| entry.matches(&self.filter, false);
        self.selected = self.matching().iter().position(is_named).unwrap_or(0);
    }

    /// The same place in the group before or after, or as near to it as that group reaches.
    fn across(&self, sense: StepDirection) -> usize {
        let (mut groups, mut start) = (Vec::new(), 0);
        for group in self.matching().chunk_by(|a, b| a.binding.group == b.binding.group) {
            groups.push(start..start + group.len());
            start += group.len();
        }
        let Some(now) = groups.iter().position(|group| group.contains(&self.selected)) else {
            return 0;
        };
        let next = &groups[sense.around(now, groups.len())];
        (next.start + self.selected - groups[now].start).min(next.end - 1)
    }

    fn run(&self, index: usize) -> Option<Intent> {
        let &MenuEntry { binding, is_elsewhere, .. } = *self.matching().get(index)?;
        Some(if is_elsewhere {
            Intent::LeaveAnd(binding.action)
        } else {
            Intent::Act(binding.action)
        })
    }
}

impl Dialog for CommandPalette {
    fn context(&self) -> Context {
        Context::CommandPalette
    }

    fn panel(&self) -> Panel {
        let matching = self.matching();
        let invitation = if self.filter.is_empty() { " type to filter" } else { "" };
        let filter = Ink::Strong.of(harmless(&self.filter));
        let about =
            matching.get(self.selected).map_or("Nothing matches.", |entry| entry.binding.about);
        Panel {
            above: vec![phrase![
                Ink::Key.of("> "),
                filter,
                Typed::CURSOR,
                Ink::Muted.of(invitation)
            ]],
            sections: sections(matching, &self.place),
            selected: Some(self.selected),
            below: vec![Ink::Muted.of(about)],
            keeps_its_size: true,
            ..Panel::titled("Menu")
        }
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        const LONGEST_FILTER: usize = 30;
        let count = self.matching().len().max(1);
        match action {
            Action::Move(to) | Action::Wheel(to) => {
                self.selected = match to {
                    Direction::Up => StepDirection::Back.around(self.selected, count),
                    Direction::Down => StepDirection::Forward.around(self.selected, count),
                    Direction::Left => self.across(StepDirection::Back),
                    Direction::Right => self.across(StepDirection::Forward),
                };
                return None;
            }
            Action::Confirm => return self.run(self.selected),
            Action::Pick(index) => return self.run(index),
            Action::Type(c) if self.filter.len() < LONGEST_FILTER => self.filter.push(c),
            Action::Erase => drop(self.filter.pop()),
            Action::Clear => self.filter.clear(),
            _ => return None,
        }
        self.refilter();
        None
    }
}
