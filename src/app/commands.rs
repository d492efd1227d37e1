//! The actions that mean the same on every screen, and the carrying out of a [`Response`].

use super::activity::{Activity, Bookmark};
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
use crate::origin::{Loaded, Origin};
use crate::scene::Language;
use crate::text::harmless;

impl App {
    pub(super) fn command(&mut self, action: Action) -> Response {
        let settings = &mut self.session.settings;
        match action {
            Action::Overview => {
                settings.overview ^= true;
                self.tell_if_out_of_sight("The overview", self.session.settings.overview);
            }
            Action::Present => {
                settings.present ^= true;
                self.tell_if_out_of_sight("The projector view", self.session.settings.present);
            }
            Action::Blank => self.is_blanked = true,
            Action::Code => {
                settings.no_code ^= true;
                let now = if settings.no_code { "hidden" } else { "shown where there is room" };
                return Response::Notice(format!("The code is {now}."));
            }
            Action::Split => {
                settings.split ^= true;
                let now = if settings.split {
                    "three parts: compare, subtract, clamp"
                } else {
                    "one step"
                };
                return Response::Notice(format!("Each cell of the table takes {now}."));
            }
            Action::Theme => {
                let theme = StepDirection::Forward.cycle(ThemeName::ALL, settings.theme);
                settings.theme = theme;
                self.show_notice(format!("Theme: {}", theme.name()));
                return Response::Remember(Fact::Theme(theme));
            }
            Action::Language => return self.next_language(),
            Action::Pan(_) if self.session.window.size == self.session.solved.size() => {
                return Response::Notice("The whole dungeon is in view.".into());
            }
            Action::Pan(direction) | Action::Wheel(direction) => self.session.pan(direction),
            Action::ScrollCode(direction) => self.session.scroll_code(direction),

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
            Action::Trap if self.session.own_run.is_some() => self.trap_own_code(),
            Action::Trap => match Trap::for_approach(self.session.approach) {
                Some(trap) => return Response::Trap(trap),
                None => self.enter(ModeName::Flaws, None),
            },
            Action::RunOwnCode => {
                let dungeon = self.session.solved.dungeon.clone();
                let loaded = Loaded::new(dungeon, Origin::Typed);
                return Response::DiscardAnd(Departure::Load(loaded.into()));
            }
            Action::ShowFix => self.seek_fix(),

            Action::GoTo => self.show_dialog(Dialog::Prompt(Prompt::go_to(&self.session))),
            Action::Open => self.show_dialog(Dialog::Prompt(Prompt::open())),
            Action::Save => return Response::AskForName(Document::Dungeon(None)),
            Action::Export => return Response::AskForName(Document::Export),
            Action::CommandLine => self.check_file_for_command_line(),
            Action::CopyAsPage => self.copy_as_page(),
            Action::Menu => {
                self.show_dialog(Dialog::Menu(Menu::new(&self.keymap(), self.session.settings)))
            }
            Action::Contents => {
                if let Activity::Lesson(lesson) = &self.activity {
                    let record = self.memory.lesson(&lesson.key());
                    self.show_dialog(Dialog::Picker(Picker::contents(&lesson.page, record)));
                }
            }

            Action::Enter(mode) => self.enter(mode, self.mode.cursor()),
            Action::Point(pos) if self.shows_steps() => {
                self.enter(ModeName::Inspect, Some(pos));
                self.session.hold_view();
            }
            Action::WaysToPractise => self.show_dialog(Dialog::Picker(Picker::ways_to_practise())),
            Action::Lesson | Action::Practice if matches!(self.activity, Activity::Replay(_)) => {
                let why = "That would end the replay. Run `dungeon` in another window for it.";
                return Response::Notice(why.into());
            }
            Action::Lesson if matches!(self.activity, Activity::Lesson(_)) => self.end_detour(),
            Action::Lesson => return Response::Depart(Departure::Lesson),
            Action::Practice => return Response::Depart(Departure::Practice),
            // Nothing on screen has a step left that way.
            Action::Page(_) => {
                return self
                    .way_back()
                    .map_or(Response::Handled, |(action, _)| Response::Act(action));
            }
            Action::Leave | Action::Explore => self.leave(),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit => return Response::Depart(Departure::Quit),
            Action::Type(c) => self.point_to_menu(Key::Char(c)),
            _ => {}
        }
        Response::Handled
    }

    pub(super) fn carry_out(&mut self, response: Response) {
        if !matches!(response, Response::Ignored | Response::Handled) {
            self.dialog = None;
        }
        match response {
            Response::Ignored | Response::Handled | Response::Close => {}
            Response::Notice(notice) => self.show_notice(notice),
            Response::Act(action) => self.act(action),
            Response::StepThrough(approach) => self.step_through(approach),
            Response::Trap(trap) => {
                let recipe = next_recipe::trapping(trap, &self.session, &mut self.seeds);
                self.carry_out(Response::Depart(Departure::Trap(recipe)));
            }
            Response::Seek(step) => {
                if !matches!(self.mode, Mode::Watch) {
                    self.enter(ModeName::Watch, None);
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
                self.enter(ModeName::Watch, None);
                self.act(action);
            }
            Response::Revise(revision) => self.revise(revision),
            Response::TurnTo(index) => self.turn_to(Bookmark::start_of(index)),
            Response::TurnBackTo(index) => self.turn_to(Bookmark::end_of(index)),
            Response::Remember(fact) => self.remember(fact),
            Response::Open(path) => self.open_file(path),
            Response::OpenTyped(text) => self.open_text(text, Origin::Typed),
            Response::AskForName(document) => {
                self.show_dialog(Dialog::Prompt(Prompt::write(document, &self.session)))
            }
            Response::Write(order) => self.write(order),
            Response::Depart(departure) if self.session.history.is_unsaved() => {
                self.show_dialog(Dialog::Picker(Picker::unsaved(departure)))
            }
            Response::Depart(departure) | Response::DiscardAnd(departure) => self.depart(departure),
        }
    }

    /// A page of text looks the same with or without a view of the boards.
    fn tell_if_out_of_sight(&mut self, view: &str, is_on: bool) {
        if self.page().is_some_and(|page| page.content().is_only_text()) {
            self.show_notice(format!("{view} is {}.", if is_on { "on" } else { "off" }));
        }
    }

    fn next_language(&mut self) -> Response {
        let approach = self.session.approach;
        let is_text = self.page().is_some_and(|page| page.content().is_only_text());
        let settings = &mut self.session.settings;
        let was_hidden = std::mem::take(&mut settings.no_code);
        if self.session.own_run.is_some() {
            return Response::Notice("This is your own code, in its own language.".into());
        }
        if let ([only], false) = (approach.listings, is_text) {
            let name = approach.name;
            let language = only.language.title();
            return Response::Notice(format!("{name} is shown in {language} only."));
        }
        if !was_hidden {
            settings.language = StepDirection::Forward.cycle(Language::ALL, settings.language);
        }
        let language = settings.language;
        self.show_notice(format!("The code is shown in {}.", language.title()));
        Response::Remember(Fact::Language(language))
    }

    /// Answers a key that means nothing here.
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
