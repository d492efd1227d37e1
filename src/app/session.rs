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
    places: Vec<(&'static Approach, Place)>,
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

/// The file that a save may suggest: one that is JSON, and was read with no choices and no notes.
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
            places: Vec::new(),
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

    /// Steps through the learner's own run, which counts as a way of filling the table.
    pub fn choose_own_steps(&mut self, steps: Arc<dyn Timeline>) {
        self.player.switch_to(steps);
        self.approach = &TABLE;
    }

    /// Becomes `other`, but for what the terminal has told of itself.
    pub(super) fn replace_with(&mut self, other: Self) {
        let look = other.settings;
        *self = Self { settings: self.settings, screen: self.screen, ..other };
        self.take_look_of(look);
    }

    /// Notes that the dungeon as it is now has been written to `file`.
    pub(super) fn note_saved(&mut self, file: OwnFile) {
        self.history.mark_saved();
        self.origin = Origin::File(file.path.clone(), Choices::default());
        self.own_file = Some(file);
    }

    /// Takes the `other` settings, but for what the terminal has told of itself.
    pub fn take_look_of(&mut self, other: Settings) {
        let Settings { background, depth, .. } = self.settings;
        self.settings = Settings { background, depth, ..other };
    }

    /// Chooses `approach`, at the step where the user last left it.
    pub fn turn_to(&mut self, approach: &'static Approach) -> Result<(), Declined> {
        let left_approach = self.approach;
        let left_place = self.place();
        // "Why the clamp?" is asked of the cell at hand, and the two fill their cells in one order.
        let drops_the_clamp = self.approach == &TABLE && approach == &NO_CLAMP;
        let same_cell = if self.is_finished() { LAST_STEP } else { self.player.step() };
        self.choose(approach)?;
        if drops_the_clamp {
            self.player.seek(same_cell);
        }
        self.places.retain(|&(visited, _)| visited != left_approach);
        self.places.push((left_approach, left_place));
        if let Some(&(_, place)) = self.places.iter().find(|&&(visited, _)| visited == approach) {
            self.return_to(place);
        }
        Ok(())
    }

    /// The place to come back to in a timeline, whose length may have changed by then.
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

    /// Makes, amends, undoes or redoes an edit, and gives the change and any approach's refusal.
    /// Solves the dungeon again, and leaves the player at its step. If the approach declines the
    /// new dungeon, the table takes over.
    pub(super) fn revise(
        &mut self,
        revision: Revision,
    ) -> (Option<AppliedChange>, Option<Declined>) {
        if matches!(revision, Revision::Amend(_))
            && let Some(back) = self.history.retract()
        {
            self.solved = Arc::new(Solved::new(back.applied_to(&self.solved.dungeon)));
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

    /// Hears where the code's pane stood in the last frame, which may be short of where it was sent.
    pub fn note_first_line_of_code(&mut self, line: usize) {
        self.first_line_of_code = line;
        if self.code_scroll.is_some() {
            self.code_scroll = Some(line);
        }
    }

    /// Lets go of the boards and the code, so that they keep the step at hand in view.
    pub fn follow_the_step(&mut self) {
        self.scroll = None;
        self.code_scroll = None;
    }

    /// The survey, if it has been made or can be within a frame.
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

    /// Keeps a clicked cell under the pointer. In the overview, a click moves the window instead.
    pub fn hold_view(&mut self) {
        self.scroll = (!self.settings.overview).then_some(self.window.first);
    }

    /// The key for `action`, to be named in a sentence.
    pub fn key(&self, action: Action) -> Phrase {
        Ink::Key.of(key_for(action).map(|key| key.label(self.settings.ascii)).unwrap_or_default())
    }
}
