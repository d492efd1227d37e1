//! Where every event comes in, and a key finds who handles it.

use std::time::Duration;

use super::dialog::Prompt;
use super::keys::Key;
use super::{Action, App, Departure, Effect, Event, FrameReport, Intent};
use crate::origin::Origin;

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let activity = self.job_progress();
        let mut has_changed = true;
        match event {
            Event::Tick(elapsed) => {
                self.work.tick(elapsed);
                has_changed = self.tick(elapsed);
            }
            Event::Drawn(frame) => {
                self.note_frame(frame);
                has_changed = false;
            }
            Event::Progress(id, share) => {
                self.work.note_progress(id, share);
                has_changed = false;
            }
            Event::Done(id, reply) => self.finish(id, reply),
            Event::Depth(depth) => self.session.settings.depth = depth,
            Event::Background(background) => self.session.settings.background = background,
            Event::Terminate => self.quit(),
            Event::FileChanged(..) => self.work.waiting.push_back(event),
            Event::Key(_) | Event::Pointer(_) | Event::Paste(_) | Event::Burst(_) => {
                self.admit(event)
            }
        }
        // A Ctrl-C gave a write its moment to end by itself, and the write has gone on.
        let is_interrupt = |event: &Event| matches!(event, Event::Key(Key::INTERRUPT));
        if self.job_progress().is_some() && self.work.waiting.iter().any(is_interrupt) {
            self.quit();
        }
        self.keep_to_replay();
        self.start_wanted_work();
        while !self.work.holds_keys()
            && let Some(event) = self.work.waiting.pop_front()
        {
            self.take(event);
            self.keep_to_replay();
            self.start_wanted_work();
        }
        self.keep_to_page();
        if self.session.settings.no_motion {
            self.session.player.motion = None;
        }
        if has_changed || self.job_progress() != activity {
            self.effects.push(Effect::Draw);
        }
        std::mem::take(&mut self.effects)
    }

    /// How long until a tick has something to do. A paused app needs none.
    pub fn next_tick(&self) -> Option<Duration> {
        [self.session.player.next_tick(), self.work.next_tick()].into_iter().flatten().min()
    }

    /// Input waits its turn behind a task, but for the keys that are about the waiting itself.
    fn admit(&mut self, event: Event) {
        let is_waiting = self.job_progress().is_some();
        match event {
            Event::Key(key @ Key::Alt(c)) if !self.keymap().is_bound(key) => {
                self.admit(Event::Key(Key::ESC));
                self.admit(Event::Key(Key::Char(c)));
            }
            Event::Key(Key::SUSPEND) if Key::CAN_SUSPEND => self.effects.push(Effect::Suspend),
            // No question could be seen, so whoever runs the app rescues any edits.
            Event::Key(Key::Char('q') | Key::INTERRUPT) if self.is_cramped => self.quit(),
            Event::Key(Key::INTERRUPT) if is_waiting => self.quit(),
            Event::Key(Key::ESC) | Event::Pointer(Action::Leave) if is_waiting => self.cancel(),
            // A key that is pressed blind could discard edits.
            _ if self.is_cramped => {}
            _ => self.work.waiting.push_back(event),
        }
    }

    /// The keys that were typed ahead were meant for the result, so they go with it.
    fn cancel(&mut self) {
        self.work.cancel_holder();
        if !self.work.holds_keys() {
            self.work.waiting.retain(|event| matches!(event, Event::FileChanged(..)));
            self.show_notice("Cancelled.");
        }
    }

    pub(super) fn quit(&mut self) {
        self.work.cancel_for_quitting();
        self.effects.push(Effect::Quit);
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Pointer(action) => self.act(action),
            Event::Paste(text) => self.paste(&text),
            Event::Burst(text) => {
                let is_one_line = !text.trim().contains('\r');
                if is_one_line && text.ends_with('\r') && self.dialog_as::<Prompt>().is_some() {
                    self.work.waiting.push_front(Event::Key(Key::ENTER));
                }
                self.paste(&text);
            }
            Event::FileChanged(path, bytes) => self.file_changed(&path, bytes),
            _ => {}
        }
    }

    fn press(&mut self, key: Key) {
        self.session.player.motion = None;
        match self.keymap().action(key) {
            Some(action) => self.act(action),
            None if self.dialog.is_none() => self.point_to_menu(key),
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.notice = None;
        self.session.player.motion = None;
        if self.dialog.is_none() && self.read_on(action) {
            return;
        }
        let intent = match (&mut self.dialog, action) {
            (_, Action::Suspend) => return self.effects.push(Effect::Suspend),
            // Asked about unsaved edits, the user quits again. Whoever runs the app rescues them.
            (Some(dialog), Action::Quit) if dialog.is_last_call() => return self.quit(),
            (_, Action::Quit) => Intent::Depart(Departure::Quit),
            (Some(_), Action::Leave) => Intent::Nothing,
            (Some(dialog), _) => match dialog.handle(action, &self.session) {
                Some(intent) => intent,
                None if action == Action::Help => return self.show_help(),
                None => return,
            },
            (None, _) => match self.mode.handle(action, &mut self.session) {
                Some(intent) => intent,
                None => return self.command(action),
            },
        };
        self.dialog = None;
        self.carry_out(intent);
    }

    /// A paste is typed where text or one number is awaited, and is a dungeon anywhere else.
    pub(super) fn paste(&mut self, text: &str) {
        let line = text.trim();
        let takes_numbers = self.keymap().takes_numbers();
        match self.dialog_as::<Prompt>() {
            Some(prompt) if !line.contains(['\n', '\r']) => prompt.insert(line),
            _ if takes_numbers && line.parse::<i128>().is_ok() => {
                for c in line.chars().rev() {
                    self.work.waiting.push_front(Event::Key(Key::Char(c)));
                }
            }
            _ => self.open_text(text.into(), Origin::Pasted),
        }
    }

    /// Lets time pass, and says whether the screen changed.
    pub(super) fn tick(&mut self, elapsed: Duration) -> bool {
        self.session.player.tick(elapsed, self.session.settings)
    }

    pub(super) fn note_frame(&mut self, frame: FrameReport) {
        let FrameReport { screen, is_cramped, window, scrolled, screenfuls } = frame;
        if let Some(page) = &mut self.page {
            page.note_screenfuls(screenfuls);
        }
        (self.session.screen, self.is_cramped) = (screen, is_cramped);
        self.session.window = window.unwrap_or(self.session.window);
        if let Some(dialog) = &mut self.dialog {
            dialog.scrolled(scrolled);
        }
    }
}
