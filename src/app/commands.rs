//! The actions that mean the same in every mode.

use crate::named::Named;

use super::dialog::{Generator, Menu, Message, Prompt};
use super::{Action, App, Departure, Intent, ModeName, Page, Sense, ThemeName};
use crate::approach::TABLE;
use crate::dungeon::Size;
use crate::generate::{Recipe, Trap};
use crate::origin::{Loaded, Origin};
use crate::scene::Language;
use crate::text::{Ink, Phrase};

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
                self.generate(recipe);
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
            ModeName::Watch if settings.overview => return settings.overview = false,
            ModeName::Watch => return settings.present = false,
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

    fn generate(&mut self, recipe: Recipe) {
        self.carry_out(Loaded::random(recipe).map_or_else(Intent::Tell, Intent::load));
    }

    fn set_trap(&mut self) {
        let Some(trap) = Trap::for_approach(self.session.approach) else {
            let name = self.session.approach.name;
            return self.notice = Some(format!(
                "The {name} approach is always right. Choose a flawed one to trap it."
            ));
        };
        let Recipe { size, seed, .. } = self.next_recipe();
        let size = if trap.fits(size) { size } else { Size::new(3, 3) };
        self.generate(Recipe { trap: Some(trap), ..Recipe::new(size, seed) });
    }

    pub(super) fn show_help(&mut self) {
        self.dialog = None;
        self.show(Message::help(&self.keymap(), self.session.settings.ascii));
    }

    fn show_command_line(&mut self) {
        let Some(command) = self.command_line() else {
            return self.notice =
                Some("This dungeon is too large for a command line. Save it first.".into());
        };
        let copy = Ink::Muted.of("It is printed again when you quit, where it is easy to copy.");
        self.show(Message::new(
            "The command that opens this view",
            [Ink::Strong.of(&command), Phrase::default(), copy],
        ));
        self.asked_command = Some(command);
    }

    pub fn command_line(&self) -> Option<String> {
        const MOST_ROOMS: usize = 400;
        let (session, player) = (&self.session, &self.session.player);
        let mut words = vec!["dungeon".to_owned()];
        if let Some(page) = &self.page {
            words.extend(["lesson".into(), "--page".into(), (page.index + 1).to_string()]);
        } else {
            let grid = || {
                (session.solved.size().rooms() <= MOST_ROOMS)
                    .then(|| vec![session.solved.dungeon.to_string()])
            };
            words.extend(
                session
                    .origin
                    .arguments()
                    .filter(|_| !session.history.is_unsaved())
                    .or_else(grid)?,
            );
            let options = [
                ("--approach", (session.approach != &TABLE).then(|| session.approach.name.into())),
                ("--step", (player.step() > 0).then(|| player.step().to_string())),
                (
                    "--part",
                    player.part(session.settings.split).map(|value| value.name().to_owned()),
                ),
                ("--speed", player.chosen_speed.map(|speed| speed.to_string())),
                ("--scroll", session.scroll.map(|first| first.typed())),
            ];
            words.extend(
                options
                    .into_iter()
                    .filter_map(|(flag, value)| Some([flag.into(), value?]))
                    .flatten(),
            );
            words.extend(self.mode.arguments());
        }
        words.extend(session.settings.arguments());
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}
