//! The actions that mean the same on every screen, and the carrying out of a [`Response`].

use super::dialog::{Dialog, Generator, Menu, Picker, Prompt};
use super::keys::Key;
use super::mode::Mode;
use super::{
    Action, App, Departure, Document, Effect, ModeName, Response, StepDirection, ThemeName,
    next_recipe,
};
use crate::generate::Trap;
use crate::memory::Fact;
use crate::named::Named;
use crate::origin::Origin;
use crate::scene::Language;
use crate::text::harmless;
use crate::view::Look;

impl App {
    /// Answers an action that neither the activity nor the mode had a use for.
    pub(super) fn command(&mut self, action: Action) -> Response {
        let settings = self.session.settings;
        match action {
            Action::Overview => {
                let overview = !settings.overview;
                self.choose_look(Look { overview: Some(overview), ..Look::default() });
                self.announce_switch_on_text_page("The overview", overview);
            }
            Action::Present => {
                let present = !settings.present;
                self.choose_look(Look { present: Some(present), ..Look::default() });
                self.announce_switch_on_text_page("The projector view", present);
            }
            Action::Blank => self.is_blanked = true,
            Action::Code => {
                let no_code = !settings.no_code;
                self.choose_look(Look { no_code: Some(no_code), ..Look::default() });
                let now = if no_code { "hidden" } else { "shown where there is room" };
                return Response::Notice(format!("The code is {now}."));
            }
            Action::Split => {
                let split = !settings.split;
                self.choose_look(Look { split: Some(split), ..Look::default() });
                let now = if split { "three parts: compare, subtract, clamp" } else { "one step" };
                return Response::Notice(format!("Each cell of the table takes {now}."));
            }
            Action::Theme => {
                let theme = StepDirection::Forward.cycle(ThemeName::ALL, settings.theme);
                self.choose_look(Look { theme: Some(theme), ..Look::default() });
                self.show_notice(format!("Theme: {}", theme.name()));
                return Response::Remember(Fact::Theme(theme));
            }
            Action::Language => return self.next_language(),
            Action::Pan(_) if self.session.window.size == self.session.solved.size() => {
                return Response::Notice("The whole dungeon is in view.".into());
            }
            Action::Pan(direction) | Action::Wheel(direction) => self.session.pan(direction),

            Action::NewRandom => {
                let recipe = next_recipe::like(&self.session, &mut self.seeds);
                return Response::Depart(Departure::Browse(recipe));
            }
            Action::Generator => {
                let recipe = next_recipe::like(&self.session, &mut self.seeds);
                self.show_dialog(Dialog::Generator(Box::new(Generator::new(recipe))));
            }
            Action::Previous if self.previous.latest().is_none() => {
                return Response::Notice("There is no earlier dungeon.".into());
            }
            Action::Previous => return Response::Depart(Departure::Previous),
            Action::Examples => self.show_dialog(Dialog::Picker(Picker::examples(&self.session))),
            Action::Trap => match Trap::for_approach(self.session.approach) {
                Some(trap) => return Response::Trap(trap),
                None => self.enter(ModeName::Flaws, None),
            },

            Action::GoTo => self.show_dialog(Dialog::Prompt(Prompt::go_to(&self.session))),
            Action::Open => self.show_dialog(Dialog::Prompt(Prompt::open())),
            Action::Save => return Response::AskForName(Document::Dungeon(None)),
            Action::Export => return Response::AskForName(Document::Export),
            Action::CommandLine => self.check_file_and_show_command_line(),
            Action::CopyAsPage => self.copy_as_page(),
            Action::Menu => {
                self.show_dialog(Dialog::Menu(Menu::new(&self.keymap(), self.session.settings)))
            }

            Action::Enter(mode) => self.enter(mode, self.mode.cursor()),
            Action::Point(pos) if self.shows_steps() => {
                self.enter(ModeName::Inspect, Some(pos));
                self.session.hold_view();
            }
            Action::WaysToPractise => self.show_dialog(Dialog::Picker(Picker::ways_to_practise())),
            Action::Lesson => return Response::Depart(Departure::Lesson),
            Action::Practice => return Response::Depart(Departure::Practice),
            Action::KeepDetour => return Response::Depart(Departure::KeepDetour),
            Action::Page(_) => return self.page_past_the_end(),
            Action::Leave => self.leave(),
            Action::Explore => {
                self.explore();
                self.set_mode(Mode::Watch);
            }
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit => return Response::Depart(Departure::Quit),
            Action::Type(c) => self.point_to_menu(Key::Char(c)),
            _ => {}
        }
        Response::Handled
    }

    pub(super) fn carry_out(&mut self, response: Response) {
        match response {
            Response::Ignored | Response::Handled | Response::Close => {}
            Response::All(responses) => {
                for response in responses {
                    self.carry_out(response);
                }
            }
            Response::Notice(notice) => self.show_notice(notice),
            Response::Dialog(dialog) => self.show_dialog(*dialog),
            Response::Start(job) => self.start(job),
            Response::Show(screen) => {
                self.keep_detour();
                self.show_screen(*screen);
            }
            Response::ShowAsDetour(screen) => {
                self.begin_detour();
                self.show_screen(*screen);
            }
            Response::Act(action) => self.act(action),
            Response::StepThrough(approach) => self.step_through(approach),
            Response::Trap(trap) => {
                let recipe = next_recipe::trapping(trap, &self.session, &mut self.seeds);
                self.ask_and_depart(Departure::Trap(recipe));
            }
            Response::Seek(step) => {
                if !matches!(self.mode, Mode::Watch) {
                    self.show_steps();
                }
                self.session.player.seek(step);
                self.session.follow_the_step();
            }
            Response::Visit(pos) => {
                match self.mode.cursor() {
                    Some(_) => self.mode = Mode::open(self.mode(), &mut self.session, Some(pos)),
                    None => self.enter(ModeName::Inspect, Some(pos)),
                }
                self.session.follow_the_step();
            }
            Response::WatchAnd(action) => {
                self.show_steps();
                self.act(action);
            }
            Response::Revise(revision) => self.revise(revision),
            Response::Remember(fact) => self.remember(fact),
            Response::Open(path) => self.open_file(path),
            Response::OpenTyped(text) => self.open_text(text, Origin::Typed),
            Response::RescuesAnswered(paths) => {
                self.effects.extend(paths.into_iter().map(Effect::RescueAnswered))
            }
            Response::AskForName(document) => {
                self.show_dialog(Dialog::Prompt(self.prompt_for_name(document)))
            }
            Response::Write(order) => self.write(order),
            Response::Depart(departure) => self.ask_and_depart(departure),
            Response::DiscardAnd(departure) => self.discard_and_depart(departure),
        }
    }

    /// Changes the settings that `choice` names, and tells a lesson, so that the user's choice
    /// outlasts its page.
    pub(super) fn choose_look(&mut self, choice: Look) {
        self.session.settings = choice.over(self.session.settings);
        self.activity.note_setting_change(choice);
    }

    /// Says that a view was switched, if the page is only text and so looks the same either way.
    fn announce_switch_on_text_page(&mut self, view: &str, is_on: bool) {
        if self.page().is_some_and(|page| page.content().is_only_text()) {
            self.show_notice(format!("{view} is {}.", if is_on { "on" } else { "off" }));
        }
    }

    /// Shows the code in the next language, or brings it back if it was hidden.
    fn next_language(&mut self) -> Response {
        let approach = self.session.approach;
        let is_text_page = self.page().is_some_and(|page| page.content().is_only_text());
        let before = self.session.settings;
        self.choose_look(Look { no_code: Some(false), ..Look::default() });
        if !is_text_page && let [only] = approach.listings {
            let name = approach.name;
            let language = only.language.title();
            return Response::Notice(format!("{name} is shown in {language} only."));
        }
        // Code that was hidden comes back in the language that it had.
        let language = match before.no_code {
            true => before.language,
            false => StepDirection::Forward.cycle(Language::ALL, before.language),
        };
        self.choose_look(Look { language: Some(language), ..Look::default() });
        self.show_notice(format!("The code is shown in {}.", language.title()));
        Response::Remember(Fact::Language(language))
    }

    /// Tells the user that `key` does nothing here, and where to find the keys that do.
    pub(super) fn point_to_menu(&mut self, key: Key) {
        let is_bound = |c: char| self.keymap().is_bound(Key::Char(c));
        let cause = match key {
            Key::Char(c) if is_bound(c.to_ascii_lowercase()) => " Is Caps Lock on?",
            Key::Char(c) if c.is_alphabetic() && !c.is_ascii() => " The keys are Latin letters.",
            _ => "",
        };
        let key = harmless(&key.label(self.session.settings.ascii));
        let menu = self.session.key(Action::Menu);
        self.show_notice(format!("{key} does nothing here.{cause} Press {menu} for the menu."));
    }
}
