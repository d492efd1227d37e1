//! The actions that mean the same in every mode.

use crate::named::Named;

use super::dialog::{Generator, Menu, Message, Prompt};
use super::{Action, App, Departure, Intent, ModeName, Page, Sense, ThemeName};
use crate::dungeon::Size;
use crate::generate::{Recipe, Trap};
use crate::origin::Origin;
use crate::scene::Language;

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
                settings.theme = Sense::Forward.cycle(ThemeName::ALL, settings.theme);
                self.notice = Some(format!("Theme: {}", settings.theme.name().to_owned()));
            }
            Action::Language => self.next_language(),
            Action::Pan(direction) | Action::Wheel(direction) => self.session.pan(direction),

            Action::NewRandom => {
                let recipe = self.next_recipe();
                self.carry_out(Intent::generate(recipe));
            }
            Action::Generator => {
                let recipe = self.next_recipe();
                self.show(Generator::new(recipe));
            }
            Action::Trap => self.set_trap(),
            Action::Previous if self.previous.is_empty() => {
                self.notice = Some("There is no earlier dungeon.".into())
            }
            Action::Previous => self.carry_out(Intent::Depart(Departure::Previous)),
            Action::Examples => self.show(Menu::examples(&self.session)),
            Action::Approaches => self.show(Menu::approaches(&self.session)),
            Action::GoTo => self.show(Prompt::go_to(&self.session)),
            Action::Open => self.show(Prompt::open()),
            Action::Save => self.show(Prompt::save(&self.session, None)),
            Action::Export => self.show(Prompt::export(&self.session)),
            Action::CommandLine => self.show_command_line(),
            Action::Help => self.show_help(),

            Action::Enter(mode) => {
                if mode != ModeName::Inspect {
                    self.close_lesson();
                }
                self.enter(mode, self.mode.cursor());
            }
            Action::Lesson => self.turn_to(self.bookmark),
            Action::Page(Sense::Back) => self.turn_to(self.bookmark.saturating_sub(1)),
            Action::Page(Sense::Forward) if self.bookmark + 1 == Page::count() => {
                self.notice = Some("This is the last page.".into())
            }
            Action::Page(Sense::Forward) => self.turn_to(self.bookmark + 1),
            Action::Leave => self.leave(),
            _ => {}
        }
    }

    pub fn turn_to(&mut self, page: usize) {
        self.carry_out(Intent::Depart(Departure::Page(page)));
    }

    /// Backs out of one thing at a time.
    fn leave(&mut self) {
        let settings = &mut self.session.settings;
        match self.mode.name() {
            ModeName::Inspect => {}
            _ if self.page.is_some() => self.close_lesson(),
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
            _ => settings.language = Sense::Forward.cycle(&languages, settings.language),
        }
    }

    /// Like the current dungeon, with a new seed.
    fn next_recipe(&mut self) -> Recipe {
        let (size, seed) =
            (self.session.solved.size(), self.seeds.below(Recipe::SHORT_SEEDS) as u64);
        match self.session.origin {
            Origin::Random(recipe) => Recipe { seed, ..recipe },
            _ => Recipe::new(Size::new(size.rows.max(3), size.cols.max(3)), seed),
        }
    }

    fn set_trap(&mut self) {
        let Some(trap) = Trap::for_approach(self.session.approach) else {
            let name = self.session.approach.name;
            return self.notify(format!(
                "The {name} approach is always right. Choose a flawed one to trap it."
            ));
        };
        let Recipe { size, seed, .. } = self.next_recipe();
        let size = if trap.fits(size) { size } else { Size::new(3, 3) };
        self.carry_out(Intent::generate(Recipe { trap: Some(trap), ..Recipe::new(size, seed) }));
    }

    pub(super) fn show_help(&mut self) {
        self.dialog = None;
        self.show(Message::help(&self.keymap(), self.session.settings.ascii));
    }
}
