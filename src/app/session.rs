//! The dungeon at hand, and all about it that outlasts a mode.

use std::sync::{Arc, OnceLock};

use super::history::{AppliedChange, History, Revision};
use super::keys::key_for;
use super::{Action, Direction, Player, Settings, StepDirection};
use crate::approach::{Approach, Declined, NO_CLAMP, TABLE, table};
use crate::dungeon::read::Choices;
use crate::dungeon::{Pos, Size};
use crate::origin::{Loaded, Origin};
use crate::scene::{Code, Part, Phase, Scene, Timeline};
use crate::solution::{Solved, Survey};
use crate::system::saving::OwnFile;
use crate::text::{Ink, Phrase};
use crate::view::{LAST_STEP, Place};

#[derive(Clone)]
pub struct Session {
    pub(super) dungeon_id: DungeonId,
    pub solved: Arc<Solved>,
    /// The optimal paths and the rooms' margins, worked out when they are first wanted.
    pub survey: Arc<OnceLock<Survey>>,
    pub origin: Origin,
    pub own_file: Option<OwnFile>,
    pub(super) history: History,
    pub approach: &'static Approach,
    pub player: Player,
    /// Where the user left each of the other approaches.
    bookmarks: Vec<(&'static Approach, Place)>,
    pub settings: Settings,
    /// The top left cell in view, while the user holds the view there. Otherwise it follows.
    pub scroll: Option<Pos>,
    /// The first line of the code in view, while the user holds it there.
    code_scroll: Option<usize>,
    /// What the last frame had in view.
    pub window: Window,
    first_line_of_code: usize,
    pub screen: ScreenSize,
}

/// Tells one opened dungeon from another. Edits keep the id, and so do copies of the session.
#[derive(Clone, Default)]
pub struct DungeonId(Arc<()>);

impl PartialEq for DungeonId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenSize {
    pub columns: u16,
    pub lines: u16,
}

impl Default for ScreenSize {
    fn default() -> Self {
        Self { columns: 80, lines: 24 }
    }
}

/// The part of the dungeon that is in view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub first: Pos,
    pub size: Size,
}

/// The file that a save suggests writing back to. Only a JSON file qualifies, and only if reading
/// it took no choice from the user and skipped nothing.
fn own_file(Loaded { dungeon, origin, notes }: &Loaded) -> Option<OwnFile> {
    let Origin::File(path, choices) = origin else { return None };
    let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    (is_json && *choices == Choices::default() && notes.is_empty())
        .then(|| OwnFile::holding(path.clone(), dungeon))
}

impl Session {
    pub fn new(loaded: Loaded, settings: Settings) -> Self {
        let own_file = own_file(&loaded);
        let Loaded { dungeon, origin, .. } = loaded;
        Self { own_file, ..Self::on(Arc::new(Solved::new(dungeon)), origin, settings) }
    }

    /// A session at the first step of the table, on a dungeon that is solved already.
    pub fn on(solved: Arc<Solved>, origin: Origin, settings: Settings) -> Self {
        let player = Player::new(table::timeline(solved.clone()));
        Self {
            dungeon_id: DungeonId::default(),
            solved,
            survey: Arc::default(),
            origin,
            own_file: None,
            history: History::default(),
            approach: &TABLE,
            player,
            bookmarks: Vec::new(),
            settings,
            scroll: None,
            code_scroll: None,
            window: Window::default(),
            first_line_of_code: 0,
            screen: ScreenSize::default(),
        }
    }

    /// Goes to the first step of `approach`, unless it declines the dungeon as too large.
    pub fn choose(&mut self, approach: &'static Approach) -> Result<(), Declined> {
        self.player.switch_to((approach.timeline)(self.solved.clone())?);
        self.approach = approach;
        self.follow_the_step();
        Ok(())
    }

    /// Goes to the first step of the table, which declines no dungeon.
    pub fn choose_table(&mut self) {
        self.player.switch_to(table::timeline(self.solved.clone()));
        self.approach = &TABLE;
    }

    /// Goes to the first of `steps`, which replay the learner's code. The approach becomes the
    /// table, since that code fills one.
    pub fn choose_learners_steps(&mut self, steps: Arc<dyn Timeline>) {
        self.player.switch_to(steps);
        self.approach = &TABLE;
    }

    /// Becomes `other`, but keeps what is known of the terminal: its size, background and colours.
    pub(super) fn replace_with(&mut self, other: Self) {
        let new_settings = other.settings;
        *self = Self { settings: self.settings, screen: self.screen, ..other };
        self.set_settings(new_settings);
    }

    /// Notes that the dungeon as it is now has been written to `file`.
    pub(super) fn note_saved(&mut self, file: OwnFile) {
        self.history.mark_saved();
        self.origin = Origin::File(file.path.clone(), Choices::default());
        self.own_file = Some(file);
    }

    /// Replaces the settings, except the terminal's background and colour depth, which are detected
    /// and not chosen.
    pub fn set_settings(&mut self, new: Settings) {
        let Settings { background, depth, .. } = self.settings;
        self.settings = Settings { background, depth, ..new };
    }

    /// Switches to `approach`, at the step where the user last left it, and notes where the current
    /// approach is being left.
    pub fn turn_to(&mut self, approach: &'static Approach) -> Result<(), Declined> {
        let left_approach = self.approach;
        let left_place = self.place();
        // `no-clamp` fills the cells in the table's order, so a first visit opens on the same cell.
        let drops_the_clamp = self.approach == &TABLE && approach == &NO_CLAMP;
        let same_step = if self.is_finished() { LAST_STEP } else { self.player.step() };
        self.choose(approach)?;
        if drops_the_clamp {
            self.player.seek(same_step);
        }
        self.bookmarks.retain(|&(visited, _)| visited != left_approach);
        self.bookmarks.push((left_approach, left_place));
        if let Some(&(_, place)) = self.bookmarks.iter().find(|&&(visited, _)| visited == approach)
        {
            self.return_to(place);
        }
        Ok(())
    }

    /// The player's place, for [`Self::return_to`]. The last step is given as `LAST_STEP`, so that
    /// it is still the last if an edit changes the number of steps.
    pub fn place(&self) -> Place {
        let place = self.player.place(self.settings.split);
        if place.step == self.player.last_step() { Place::whole(LAST_STEP) } else { place }
    }

    pub fn return_to(&mut self, Place { step, part }: Place) {
        self.player.seek_part(step, part);
    }

    /// Whether the right answer is on show: at the end, or once only the knight's walk is left.
    pub fn is_finished(&self) -> bool {
        let player = &self.player;
        let Some(next_phase) = player.phases.at(player.step() + 1) else { return true };
        let is_cell_pending = player.part(self.settings.split).is_some_and(Part::is_pending);
        next_phase.name == Phase::WALK && self.approach.flaw.is_none() && !is_cell_pending
    }

    /// Starts on another dungeon with the same approach, or with the table if that one declines it.
    pub fn load(&mut self, loaded: Loaded) -> Result<(), Declined> {
        let approach = self.approach;
        self.load_for_table(loaded);
        self.choose(approach)
    }

    /// Starts on another dungeon with the table, and keeps the settings and the speed.
    pub fn load_for_table(&mut self, loaded: Loaded) {
        let mut new = Self::new(loaded, self.settings);
        new.player.chosen_speed = self.player.chosen_speed;
        new.player.looping = self.player.looping;
        self.replace_with(new);
    }

    /// Makes, amends, undoes or redoes an edit, solves the dungeon again, and leaves the player at
    /// its step. Gives the change, if there was one, and the approach's refusal if it declines the
    /// new dungeon, in which case the table takes over.
    pub(super) fn revise(
        &mut self,
        revision: Revision,
    ) -> (Option<AppliedChange>, Option<Declined>) {
        // To amend is to replace the last edit, as when a second digit is typed into a room.
        if matches!(revision, Revision::Amend(_))
            && let Some(undoing) = self.history.retract()
        {
            self.solved = Arc::new(Solved::new(undoing.applied_to(&self.solved.dungeon)));
        }
        let old = self.solved.clone();
        let change = match revision {
            Revision::Make(change) | Revision::Amend(Some(change)) => {
                self.history.record(&change, &old.dungeon);
                Some(change)
            }
            Revision::Amend(None) => None,
            Revision::Undo => self.history.undo(&old.dungeon),
            Revision::Redo => self.history.redo(&old.dungeon),
        };
        if let Some(change) = &change {
            self.solved = Arc::new(Solved::new(change.applied_to(&old.dungeon)));
        }
        self.survey = Arc::default();
        let place = self.place();
        let scroll = self.scroll;
        let declined = self.choose(self.approach).err();
        if declined.is_some() {
            self.choose_table();
        }
        self.return_to(place);
        self.scroll = scroll;
        (change.map(|change| AppliedChange::of(change, &old, &self.solved)), declined)
    }

    /// The listing to show beside `scene`, unless the user has hidden the code.
    pub fn code(&self, scene: &Scene) -> Option<Code> {
        if self.settings.no_code {
            return None;
        }
        let code = match &scene.own_code {
            Some(code) => code.clone(),
            None => self.approach.listing(self.settings.language).running(scene),
        };
        Some(Code { scrolled_to: self.code_scroll, ..code })
    }

    pub fn scroll_code(&mut self, direction: StepDirection) {
        let first = self.code_scroll.unwrap_or(self.first_line_of_code);
        self.code_scroll = Some(match direction {
            StepDirection::Back => first.saturating_sub(1),
            StepDirection::Forward => first + 1,
        });
    }

    /// Records the first line of code that the last frame showed. A scroll past the end is pulled
    /// back to it, so that scrolling up takes effect at once.
    pub fn note_first_line_of_code(&mut self, line: usize) {
        self.first_line_of_code = line;
        if self.code_scroll.is_some() {
            self.code_scroll = Some(line);
        }
    }

    /// Drops the user's scrolling of the boards and the code, so that both follow the current step.
    pub fn follow_the_step(&mut self) {
        self.scroll = None;
        self.code_scroll = None;
    }

    /// The optimal paths and the rooms' margins. A small dungeon's are worked out on the spot, and
    /// a large one's are `None` until a job has done it.
    pub fn survey(&self) -> Option<&Survey> {
        if Survey::is_quick(&self.solved) {
            Some(self.survey.get_or_init(|| Survey::new(&self.solved)))
        } else {
            self.survey.get()
        }
    }

    /// The dungeon's name in the header.
    pub fn name(&self) -> String {
        self.origin.name() + if self.history.is_unsaved() { ", edited" } else { "" }
    }

    /// Moves the part of the dungeon that is in view, and holds it there.
    pub fn pan(&mut self, direction: Direction) {
        const PRESSES_TO_CROSS_OVERVIEW: usize = 30;
        let size = self.solved.size();
        let shown = self.window.size;
        let stride = match self.settings.overview {
            true => size.rows.max(size.cols).div_ceil(PRESSES_TO_CROSS_OVERVIEW),
            false => 1,
        };
        let first = direction.shift(self.scroll.unwrap_or(self.window.first), stride);
        let (last_row, last_col) =
            (size.rows.saturating_sub(shown.rows), size.cols.saturating_sub(shown.cols));
        self.scroll = Some(Pos::new(first.row.min(last_row), first.col.min(last_col)));
    }

    /// Moves a cursor, if `action` is an arrow or a click on a cell.
    pub fn steer(&mut self, cursor: &mut Pos, action: Action) {
        let target = match action {
            Action::Move(direction) => {
                self.scroll = None;
                direction.shift(*cursor, 1)
            }
            Action::Point(pos) => {
                self.hold_view();
                pos
            }
            _ => return,
        };
        *cursor = self.solved.size().nearest(target);
    }

    /// Stops the boards scrolling after a click, so that the clicked cell stays under the pointer.
    /// In the overview it frees them instead, so that they scroll to that cell.
    pub fn hold_view(&mut self) {
        self.scroll = (!self.settings.overview).then_some(self.window.first);
    }

    /// The key for `action`, to be named in a sentence.
    pub fn key(&self, action: Action) -> Phrase {
        let label = key_for(action).map(|key| key.label(self.settings.ascii));
        Ink::Key.of(label.unwrap_or_default())
    }
}
