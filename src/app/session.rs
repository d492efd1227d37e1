//! The dungeon at hand, and all about it that outlasts a mode.

use std::sync::Arc;

use super::edits::History;
use super::keys::key_for;
use super::{Action, Direction, ModeName, Player, Settings};
use crate::approach::{Approach, Declined, NO_CLAMP, TABLE, table};
use crate::dungeon::read::Choices;
use crate::dungeon::{Pos, Size};
use crate::origin::{Loaded, Origin};
use crate::scene::{Code, Part, Phase, Scene};
use crate::solution::Solved;
use crate::system::saving::OwnFile;
use crate::text::{Ink, Phrase};
use crate::view::{LAST_STEP, Place};

#[derive(Clone)]
pub struct Session {
    pub solved: Arc<Solved>,
    pub origin: Origin,
    pub own_file: Option<OwnFile>,
    pub history: History,
    pub approach: &'static Approach,
    pub player: Player,
    /// Where the user left each of the other approaches.
    places: Vec<(&'static Approach, Place)>,
    pub settings: Settings,
    /// The top left cell in view, while the user holds the view there. Otherwise it follows.
    pub scroll: Option<Pos>,
    /// The cells that the last frame had in view.
    pub window: Window,
    pub screen: ScreenSize,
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

#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub first: Pos,
    pub size: Size,
}

/// A save suggests the file only if it is JSON, and was read with no choices and no notes.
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

    pub fn on(solved: Arc<Solved>, origin: Origin, settings: Settings) -> Self {
        let player = Player::new(table::timeline(solved.clone()));
        let (history, window, screen) = Default::default();
        Self {
            solved,
            origin,
            own_file: None,
            history,
            approach: &TABLE,
            player,
            places: Vec::new(),
            settings,
            scroll: None,
            window,
            screen,
        }
    }

    pub fn choose(&mut self, approach: &'static Approach) -> Result<(), Declined> {
        self.player.switch_to((approach.timeline)(self.solved.clone())?);
        (self.approach, self.scroll) = (approach, None);
        Ok(())
    }

    /// Chooses `approach`, at the step where the user last left it.
    pub fn turn_to(&mut self, approach: &'static Approach) -> Result<(), Declined> {
        let left = (self.approach, self.place());
        // "Why the clamp?" is asked of the cell at hand, and the two fill their cells in one order.
        let drops_the_clamp = self.approach == &TABLE && approach == &NO_CLAMP;
        let same_cell = if self.is_finished() { LAST_STEP } else { self.player.step() };
        self.choose(approach)?;
        if drops_the_clamp {
            self.player.seek(same_cell);
        }
        self.places.retain(|visited| visited.0 != left.0);
        self.places.push(left);
        if let Some(&(_, place)) = self.places.iter().find(|visited| visited.0 == approach) {
            self.return_to(place);
        }
        Ok(())
    }

    /// The place to come back to in a timeline, whose length may have changed by then.
    pub fn place(&self) -> Place {
        let player = &self.player;
        let step = if player.step() == player.last_step() { LAST_STEP } else { player.step() };
        Place { step, part: player.part(self.settings.split).unwrap_or(Part::Clamp) }
    }

    pub fn return_to(&mut self, Place { step, part }: Place) {
        self.player.seek_part(step, part);
    }

    /// Whether the right answer is on show: at the end, or once only the knight's walk is left.
    pub fn is_finished(&self) -> bool {
        let player = &self.player;
        let is_pending = player.part(self.settings.split).is_some_and(Part::is_pending);
        player.phases.at(player.step() + 1).is_none_or(|next| {
            next.name == Phase::WALK && self.approach.flaw.is_none() && !is_pending
        })
    }

    /// Keeps the approach if it will take the new dungeon on, and falls back to the table if not.
    pub fn load(&mut self, loaded: Loaded) -> Result<(), Declined> {
        let old = std::mem::replace(self, Self::new(loaded, self.settings));
        (self.player.chosen_speed, self.player.looping) =
            (old.player.chosen_speed, old.player.looping);
        self.screen = old.screen;
        self.choose(old.approach)
    }

    /// The code that goes with `scene`, unless the user has hidden it.
    pub fn code(&self, scene: &Scene) -> Option<Code> {
        let listing = || self.approach.listing(self.settings.language).running(scene);
        (!self.settings.no_code).then(|| scene.own_code.clone().unwrap_or_else(listing))
    }

    pub fn name(&self) -> String {
        self.origin.name() + if self.history.is_unsaved() { ", edited" } else { "" }
    }

    pub fn pan(&mut self, direction: Direction) {
        let (size, shown) = (self.solved.size(), self.window.size);
        let stride = if self.settings.overview { size.rows.max(size.cols).div_ceil(30) } else { 1 };
        let first = direction.shift(self.scroll.unwrap_or(self.window.first), stride);
        let (last_row, last_col) =
            (size.rows.saturating_sub(shown.rows), size.cols.saturating_sub(shown.cols));
        self.scroll = Some(Pos::new(first.row.min(last_row), first.col.min(last_col)));
    }

    /// Keeps a clicked cell under the pointer. In the overview, a click moves the window instead.
    pub fn hold_view(&mut self) {
        self.scroll = (!self.settings.overview).then_some(self.window.first);
    }

    /// The key for `action`, to be named in a sentence.
    pub fn key(&self, action: Action, mode: ModeName) -> Phrase {
        Ink::Key
            .of(key_for(action, mode).map(|key| key.label(self.settings.ascii)).unwrap_or_default())
    }
}
