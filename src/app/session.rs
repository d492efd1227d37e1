//! The dungeon at hand, and all about it that outlasts a mode.

use std::sync::Arc;

use super::documents::OwnFile;
use super::edits::History;
use super::keys::key_for;
use super::{Action, Direction, ModeName, Player, Settings};
use crate::approach::{Approach, Declined, Solved, TABLE, table};
use crate::dungeon::{Pos, Size};
use crate::origin::{Loaded, Origin};
use crate::scene::{Code, Scene};
use crate::text::{Ink, Phrase};

#[derive(Clone)]
pub struct Session {
    pub solved: Arc<Solved>,
    pub origin: Origin,
    pub own_file: Option<OwnFile>,
    pub history: History,
    pub approach: &'static Approach,
    pub player: Player,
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

impl Session {
    pub fn new(loaded: Loaded, settings: Settings) -> Self {
        let own_file = OwnFile::of(&loaded);
        let Loaded { dungeon, origin, .. } = loaded;
        let solved = Arc::new(Solved::new(dungeon));
        let player = Player::new(table::timeline(solved.clone()));
        let (history, window, screen) = Default::default();
        Self {
            solved,
            origin,
            own_file,
            history,
            approach: &TABLE,
            player,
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
        let listing = || self.approach.listing(self.settings.language).at(scene.code);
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
