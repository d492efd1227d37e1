//! Where every event comes in, a key finds who handles it, and a job finds who wants its result.

use std::collections::VecDeque;
use std::time::Duration;

use super::dialog::Dialog;
use super::keys::Key;
use super::mode::MODE_JOB;
use super::{Action, App, Effect, Event, FrameReport, Job, JobResult, Response, ScreenSize};
use crate::origin::Origin;

/// From twice the size of a complete projector screen, its words are too small for the back row.
const TOO_FINE_TO_PROJECT: ScreenSize = ScreenSize { columns: 160, lines: 45 };

impl App {
    /// Takes one event in, and gives what the caller must do next.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let bar_before = self.progress_bar();
        let has_changed = self.receive(event);
        // A Ctrl-C is queued while a job is too young to show a progress bar, as the job may be
        // about to end. Once the bar shows, that Ctrl-C quits.
        let is_interrupt = |event: &Event| matches!(event, Event::Key(Key::INTERRUPT));
        if self.job_with_progress_bar().is_some() && self.waiting.iter().any(is_interrupt) {
            self.quit();
        }
        self.start_wanted_jobs();
        while !self.jobs.holds_keys()
            && let Some(event) = self.waiting.pop_front()
        {
            self.handle_input(event);
            self.start_wanted_jobs();
        }
        if self.session.settings.no_motion {
            self.session.player.motion = None;
        }
        if has_changed || self.progress_bar() != bar_before {
            self.effects.push(Effect::Draw);
        }
        std::mem::take(&mut self.effects)
    }

    /// Queues input, and handles any other event at once. Returns whether the screen may have
    /// changed, apart from the progress bar.
    fn receive(&mut self, event: Event) -> bool {
        match event {
            Event::Tick(elapsed) => {
                self.jobs.tick(elapsed);
                return self.session.player.tick(elapsed, self.session.settings);
            }
            Event::Drawn(frame) => {
                self.note_frame(frame);
                return self.advise_on_font();
            }
            Event::Progress(id, share) => {
                self.jobs.note_progress(id, share);
                return false;
            }
            Event::Done(id, result) => {
                let is_still_wanted = self.jobs.remove(id);
                if is_still_wanted {
                    self.finish_job(*result);
                }
            }
            Event::Depth(depth) => self.session.settings.depth = depth,
            Event::Background(background) => self.session.settings.background = background,
            Event::Terminate => self.quit(),
            Event::FileChanged(..) => self.waiting.push_back(event),
            Event::Key(_) | Event::Pointer(_) | Event::Paste(_) | Event::Burst(_) => {
                self.queue_input(event)
            }
        }
        true
    }

    /// The progress bar's share done and its count of moves, if one is on screen. A change in
    /// either calls for a new frame.
    fn progress_bar(&self) -> Option<(Option<f64>, usize)> {
        self.job_with_progress_bar().map(|job| (job.share, job.beats()))
    }

    /// How long until a tick has something to do. A paused app needs none.
    pub fn next_tick(&self) -> Option<Duration> {
        [self.session.player.next_tick(), self.jobs.next_tick()].into_iter().flatten().min()
    }

    /// Does all the work that is due on this thread, for a caller with no screen to keep alive.
    /// Gives the effects that are left over.
    pub fn settle(&mut self) -> Vec<Effect> {
        let mut effects = VecDeque::from(self.update(Event::Tick(Duration::ZERO)));
        let mut others = Vec::new();
        while let Some(effect) = effects.pop_front() {
            match effect {
                Effect::Run(job) => effects.extend(self.update(job.run(|_| {}))),
                other => others.push(other),
            }
        }
        others
    }

    /// Queues a key, click or paste, to be handled once no job blocks input. Keys that suspend the
    /// app, or stop a job that shows its progress bar, act at once.
    fn queue_input(&mut self, event: Event) {
        let shows_progress = self.job_with_progress_bar().is_some();
        match event {
            // Esc and a letter, pressed in quick succession, arrive as Alt with that letter.
            Event::Key(key @ Key::Alt(c)) if !self.keymap().is_bound(key) => {
                self.queue_input(Event::Key(Key::ESC));
                self.queue_input(Event::Key(Key::Char(c)));
            }
            Event::Key(Key::SUSPEND) if Key::CAN_SUSPEND => self.effects.push(Effect::Suspend),
            // The window is too small to ask about unsaved edits, so they go to a rescue file.
            Event::Key(Key::Char('q') | Key::INTERRUPT) if self.is_cramped => self.quit(),
            Event::Key(Key::INTERRUPT) if shows_progress => self.quit(),
            Event::Key(Key::ESC) | Event::Pointer(Action::Leave) if shows_progress => {
                self.cancel_awaited_job()
            }
            // Other keys are dropped in so small a window, where one could discard edits unseen.
            _ if self.is_cramped => {}
            _ if self.is_blanked => self.is_blanked = false,
            _ => self.waiting.push_back(event),
        }
    }

    /// Cancels the job that the user is waiting for, and drops the keys typed ahead of it.
    fn cancel_awaited_job(&mut self) {
        self.jobs.cancel_blocking();
        if !self.jobs.holds_keys() {
            self.waiting.retain(|event| matches!(event, Event::FileChanged(..)));
            self.show_notice("Cancelled.");
        }
    }

    pub(super) fn quit(&mut self) {
        self.jobs.cancel_all();
        self.waiting.clear();
        self.effects.push(Effect::Quit);
    }

    fn handle_input(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Pointer(action) => self.act(action),
            Event::Paste(text) => self.paste(&text),
            Event::Burst(text) => {
                // The Enter that ends a pasted line confirms the prompt that it goes into.
                let is_one_line = text.ends_with('\r') && !text.trim().contains('\r');
                if is_one_line && matches!(self.dialog, Some(Dialog::Prompt(_))) {
                    self.waiting.push_front(Event::Key(Key::ENTER));
                }
                self.paste(&text);
            }
            Event::FileChanged(path, bytes) => self.file_changed(&path, bytes),
            _ => {}
        }
    }

    /// Carries out the action that `key` is bound to, or tells the user that it has none.
    fn press(&mut self, key: Key) {
        self.session.player.motion = None;
        match self.keymap().action(key) {
            Some(action) => self.act(action),
            // A presentation clicker's start button sends F5, which is no mistake to point out.
            None if self.dialog.is_none() && key != Key::F5 => self.point_to_menu(key),
            None => {}
        }
    }

    /// Gives `action` to the open dialog or else to the screen, and carries out the response.
    pub(super) fn act(&mut self, action: Action) {
        self.notice = None;
        self.session.player.motion = None;
        let response = match (&mut self.dialog, action) {
            // Asked about unsaved edits, the user quits again. They go to a rescue file.
            (Some(dialog), Action::Quit) if dialog.asks_before_quitting() => return self.quit(),
            (_, Action::Quit | Action::Suspend) => self.command(action),
            (Some(_), Action::Leave) => Response::Close,
            (Some(dialog), _) => dialog.handle(action, &self.session),
            (None, _) => self.ask_in_turn(action),
        };
        if !matches!(response, Response::Ignored | Response::Handled) {
            self.dialog = None;
        }
        self.carry_out(response);
    }

    /// Offers `action` to the activity, the mode, the activity behind a detour, and the commands.
    fn ask_in_turn(&mut self, action: Action) -> Response {
        // During a detour Esc always ends it, whatever use the mode has for that key.
        if action == Action::Leave && self.before_detour.is_some() {
            return self.command(action);
        }
        let mut response = self.activity.update(action, &mut self.session, &self.memory);
        if response.is_ignored() && self.activity.has_mode() {
            response = self.mode.update(action, &mut self.session);
        }
        if response.is_ignored()
            && let Some(screen) = &self.before_detour
        {
            response = screen.activity.update_during_detour(action);
        }
        if response.is_ignored() { self.command(action) } else { response }
    }

    /// A paste is typed where text or one number is awaited, and is a dungeon anywhere else.
    pub(super) fn paste(&mut self, text: &str) {
        let line = text.trim();
        let takes_numbers = self.keymap().takes_numbers();
        match &mut self.dialog {
            Some(Dialog::Prompt(prompt)) if !line.contains(['\n', '\r']) => prompt.insert(line),
            _ if takes_numbers && line.parse::<i128>().is_ok() => {
                for c in line.chars().rev() {
                    self.waiting.push_front(Event::Key(Key::Char(c)));
                }
            }
            _ => self.open_text(text.into(), Origin::Pasted),
        }
    }

    /// Learns from the last frame what only drawing can tell: what fitted, and where it was scrolled.
    pub(super) fn note_frame(&mut self, frame: FrameReport) {
        self.note_screenfuls(frame.screenfuls);
        self.is_cramped = frame.is_cramped;
        self.session.screen = frame.screen;
        self.session.window = frame.window.unwrap_or(self.session.window);
        match &mut self.dialog {
            Some(Dialog::Message(message)) => message.panel.scroll = frame.scrolled,
            Some(_) => {}
            None => self.session.note_first_line_of_code(frame.scrolled),
        }
    }

    /// Tells a lesson how many screenfuls its page's text took in the last frame, so that keys can
    /// page through them. A blanked screen drew no text, so its count is ignored.
    pub fn note_screenfuls(&mut self, count: usize) {
        if !self.is_blanked {
            self.activity.note_screenfuls(count);
        }
    }

    /// Tells a lecturer, once, that the letters are too small to project. Returns whether it told.
    fn advise_on_font(&mut self) -> bool {
        let screen = self.session.screen;
        let is_too_fine = screen.columns >= TOO_FINE_TO_PROJECT.columns
            && screen.lines >= TOO_FINE_TO_PROJECT.lines;
        let is_due = self.session.settings.present && is_too_fine && self.notice.is_none();
        if !is_due || self.has_advised_on_font {
            return false;
        }
        self.has_advised_on_font = true;
        self.show_notice(
            "For the back row, enlarge the font (Ctrl or Cmd with +) until the window is near 80×24.",
        );
        true
    }

    /// Does a quick job on the spot, and asks for a thread for any other.
    pub(super) fn start(&mut self, mut job: Job) {
        if job.is_quick() {
            self.jobs.cancel_labelled(job.label);
            self.finish_job(job.work(|_| {}));
        } else {
            self.jobs.add(&mut job);
            self.effects.push(Effect::Run(job));
        }
    }

    /// Starts any job that the dialog or the mode asks for, such as a preview. A quick job ends on
    /// the spot, so the mode is asked again until it has none, or one is running on a thread.
    fn start_wanted_jobs(&mut self) {
        if let Some(job) = self.dialog.as_mut().and_then(Dialog::job) {
            self.start(job);
        }
        while !self.jobs.is_running(MODE_JOB)
            && let Some(job) = self.mode.job(&self.session)
        {
            self.start(job.in_background());
        }
    }

    /// Hands the result of a job to whoever asked for it.
    fn finish_job(&mut self, result: JobResult) {
        match result {
            JobResult::Nothing | JobResult::Remembered(Ok(())) => {}
            JobResult::Loaded(loading, Ok(new)) => self.show_new_dungeon(loading, *new),
            JobResult::Loaded(_, Err(why)) => self.show_error("That dungeon was not opened", &why),
            JobResult::Chosen(Ok(session)) => self.show_approach(*session),
            JobResult::Chosen(Err(declined)) => {
                self.show_error("Too large for this approach", &declined.why)
            }
            JobResult::Revised(session, applied, declined) => {
                self.show_revised(*session, applied, declined)
            }
            JobResult::Compared(approach, outcome) => self.mode.receive_outcome(approach, outcome),
            JobResult::Previewed(..) | JobResult::Completed(_) => {
                if let Some(dialog) = &mut self.dialog {
                    dialog.receive(result);
                }
            }
            JobResult::Read(origin, line, read) => self.open_reading(origin, line, read),
            JobResult::Saved(order, session, written) => self.saved(order, &session, written),
            JobResult::Exported(order, written) => self.exported(order, written),
            JobResult::FileChecked(holds_it) => self.show_command_line(holds_it),
            JobResult::Remembered(Err(error)) => self.stop_remembering(&error),
            JobResult::LessonRead(Ok(lesson)) => self.reload_lesson(lesson),
            JobResult::LessonRead(Err(why)) => self.show_notice(format!("Not reloaded. {why}")),
            JobResult::ForReplay(result) => {
                let on_screen = self.paused_screen();
                let response = self.main_activity_mut().receive(result, on_screen);
                self.carry_out(response);
            }
        }
    }
}
