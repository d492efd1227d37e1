//! The actions that mean the same in every mode.

use crate::named::Named;

use super::dialog::{CommandPalette, Picker, Prompt, help};
use super::keys::Key;
use super::{Action, App, Departure, Intent, ModeName, StepDirection, ThemeName};
use crate::memory::Fact;
use crate::scene::Language;
use crate::text::harmless;

impl App {
    pub(super) fn command(&mut self, action: Action) {
        let settings = &mut self.session.settings;
        match action {
            Action::Overview => settings.overview ^= true,
            Action::Present => settings.present ^= true,
            Action::Code => settings.no_code ^= true,
            Action::Split => {
                settings.split ^= true;
                let now = if settings.split {
                    "three parts: compare, subtract, clamp"
                } else {
                    "one step"
                };
                self.notice = Some(format!("Each cell of the table takes {now}."));
            }
            Action::Theme => {
                settings.theme = StepDirection::Forward.cycle(ThemeName::ALL, settings.theme);
                self.notice = Some(format!("Theme: {}", settings.theme.name().to_owned()));
                self.remember(Fact::Theme(self.session.settings.theme));
            }
            Action::Language if self.replay_on_show().is_some() => {
                self.session.settings.no_code = false;
                self.show_notice("This is your own code, in its own language.");
            }
            Action::Language => self.next_language(),
            Action::Pan(direction) | Action::Wheel(direction) => self.session.pan(direction),

            Action::NewRandom => self.new_random(),
            Action::Generator => self.show_generator(),
            Action::Trap if self.replay_on_show().is_some() => self.trap_own_code(),
            Action::Trap => self.set_trap(),
            Action::Previous if self.previous.is_empty() => {
                self.notice = Some("There is no earlier dungeon.".into())
            }
            Action::Previous => self.carry_out(Intent::Depart(Departure::Previous)),
            Action::Examples => self.show(Picker::examples(&self.session)),
            Action::Approaches => self.show(Picker::approaches(&self.session)),
            Action::GoTo => self.show(Prompt::go_to(&self.session)),
            Action::Open => self.show(Prompt::open()),
            Action::Save => self.show(Prompt::save(&self.session, None)),
            Action::Export => self.show(Prompt::export(&self.session)),
            Action::CommandLine => self.show_command_line(),
            Action::Find => self.show(CommandPalette::new(
                &self.keymap(),
                self.mode(),
                self.session.settings.ascii,
            )),
            Action::Type(c) => self.point_to_menu(Key::Char(c)),
            Action::Help => self.show_help(),

            Action::Enter(mode) => {
                if !self.page_allows(mode) {
                    self.close_lesson();
                }
                self.enter(mode, self.mode.cursor());
            }
            Action::Lesson => self.go_to_lesson(),
            Action::Contents => self.show_contents(),
            Action::CopyAsPage if self.replay_on_show().is_some() => {
                self.show_notice("A lecture page cannot hold a replay, but an export can.")
            }
            Action::CopyAsPage => self.copy_as_page(),
            Action::Practice => self.carry_out(Intent::Depart(Departure::Practice)),
            Action::Leave => self.leave(),
            _ => {}
        }
    }

    /// Backs out of one thing at a time.
    fn leave(&mut self) {
        let settings = &mut self.session.settings;
        match self.mode.name() {
            _ if self.page.is_some() => self.close_lesson(),
            ModeName::Watch if !settings.overview && !settings.present => {
                return self.return_to_replay();
            }
            ModeName::Watch => {
                let view =
                    if settings.overview { &mut settings.overview } else { &mut settings.present };
                *view = false;
                return;
            }
            _ => {}
        }
        self.session.scroll = None;
        self.enter(ModeName::Watch, None);
    }

    fn next_language(&mut self) {
        let (approach, settings) = (self.session.approach, &mut self.session.settings);
        let languages: Vec<Language> =
            approach.listings.iter().map(|listing| listing.language).collect();
        match languages[..] {
            _ if settings.no_code => settings.no_code = false,
            [only] => {
                self.notice = Some(format!("{} is shown in {} only.", approach.name, only.title()))
            }
            _ => self.next_language_among(&languages),
        }
    }

    pub(super) fn next_language_among(&mut self, languages: &[Language]) {
        let language = StepDirection::Forward.cycle(languages, self.session.settings.language);
        self.session.settings.language = language;
        self.remember(Fact::Language(language));
    }

    /// Answers a key that means nothing here.
    pub(super) fn point_to_menu(&mut self, key: Key) {
        let is_bound = |c: char| self.keymap().is_bound(Key::Char(c));
        let cause = match key {
            Key::Char(c) if is_bound(c.to_ascii_lowercase()) => " Is Caps Lock on?",
            Key::Char(c) if c.is_alphabetic() && !c.is_ascii() => " The keys are Latin letters.",
            _ => "",
        };
        let ascii = self.session.settings.ascii;
        let (key, menu) = (harmless(&key.label(ascii)), Key::TAB.label(ascii));
        self.show_notice(format!("{key} does nothing here.{cause} Press {menu} for the menu."));
    }

    pub(super) fn show_help(&mut self) {
        self.dialog = None;
        self.show(help(&self.keymap(), self.session.settings));
    }
}
