//! The upper part of the stage: the boards side by side, as cells or as heat maps, and the call tree.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::board::{self, Detail, Fitting, Placed};
use super::painter::{Painter, wrap};
use super::theme::Theme;
use super::{call_tree, overview};
use crate::app::{Action, App, Session, Stage};
use crate::dungeon;
use crate::scene::{Board, CallTree, Scene, Scratch};
use crate::text::{Ink, Phrase, phrase};

/// A narrower pane has no room for a call tree.
const TREE_FROM: u16 = 60;
/// But for the back row, taller rooms would only dwarf the words.
const MAX_ROWS_A_ROOM: usize = 8;

/// How the boards would look in a pane.
#[derive(Clone, Copy)]
pub struct Fit {
    pub detail: Detail,
    /// The rooms in view.
    pub rooms: dungeon::Size,
    /// The rows of the pane that they can use.
    pub rows: u16,
    /// Whether a larger pane would show nothing more, but only the same larger.
    pub is_complete: bool,
}

pub struct Boards<'a> {
    session: &'a Session,
    scene: &'a Scene<'a>,
    shown: Vec<&'a Board<'a>>,
    tree: Option<&'a CallTree<'a>>,
    theme: Theme,
}

impl<'a> Boards<'a> {
    pub fn new(app: &'a App, stage: &'a Stage<'a>) -> Self {
        let (session, scene) = (&app.session, &stage.scene);
        let mut shown = vec![&scene.dungeon];
        shown.extend((!stage.hides_table).then_some(&scene.table));
        let tree = match &scene.scratch {
            Some(Scratch::Calls(tree)) if !session.settings.overview => Some(tree),
            _ => None,
        };
        Self { session, scene, shown, tree, theme: Theme::of(session.settings) }
    }

    pub fn dungeon_alone(app: &'a App, scene: &'a Scene<'a>) -> Self {
        let theme = Theme::of(app.session.settings);
        Self { session: &app.session, scene, shown: vec![&scene.dungeon], tree: None, theme }
    }

    pub fn fit(&self, pane: Size) -> Fit {
        let settings = self.session.settings;
        let is_capped = self.tree.is_none() && !settings.overview && !settings.present;
        let most = if is_capped { 2 + MAX_ROWS_A_ROOM * self.scene.size.rows } else { usize::MAX };
        let rows = most.min(pane.height.into()) as u16;
        let area = Rect::new(0, 0, pane.width, rows);
        let plans = self.fitting().plans(Rect { width: self.width_in(area), ..area });
        let (detail, rooms) = match plans {
            Some(plans) => (plans[0].detail, plans[0].window.size),
            None => (Detail::Cropped, dungeon::Size::new(0, 0)),
        };
        Fit { detail, rooms, rows, is_complete: detail > Detail::Cropped && self.tree.is_none() }
    }

    fn fitting(&self) -> Fitting<'_> {
        Fitting {
            boards: &self.shown,
            size: self.scene.size,
            focus: self.scene.focus,
            scroll: self.session.scroll,
            theme: &self.theme,
            is_projected: self.session.settings.present,
        }
    }

    /// A call tree gets half the width, or less where the boards would otherwise lose their walls.
    fn width_in(&self, area: Rect) -> u16 {
        if self.tree.is_none() || area.width < TREE_FROM {
            return area.width;
        }
        let detail_in = |width| {
            let plans = self.fitting().plans(Rect { width, ..area });
            plans.map(|plans| plans[0].detail.min(Detail::Slim))
        };
        let (half, more) = (area.width / 2, area.width / 5 * 3);
        if detail_in(more) > detail_in(half) { more } else { half }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (session, scene) = (self.session, self.scene);
        let [area, beside] =
            area.layout(&Layout::horizontal([Length(self.width_in(area)), Fill(1)]));
        let plans = self.fitting().plans(area);
        painter.drawn.window = plans.as_ref().map(|plans| plans[0].window);
        painter.drawn.seam = plans.as_ref().and_then(|plans| Some(plans.get(1)?.pane.x));
        if let Some(tree) = self.tree.filter(|_| !beside.is_empty()) {
            call_tree::draw(painter, beside, tree, session.settings.present);
            painter.drawn.seam = Some(beside.x);
        }
        if session.settings.overview {
            let held = painter.drawn.window.filter(|_| session.scroll.is_some());
            let panes = area.layout_vec(&Layout::horizontal(self.shown.iter().map(|_| Fill(1))));
            for (&pane, board) in panes.iter().zip(&self.shown) {
                overview::draw(painter, pane, scene, board, held);
            }
            painter.drawn.seam = panes.get(1).map(|pane| pane.x);
            return;
        }
        let Some(plans) = plans else {
            let hint = Ink::Muted.of("Enlarge the window to see the rooms.");
            return painter.lines(area, &wrap(&hint, area.width.into()));
        };
        let progress = session.player.motion.filter(|_| !session.settings.no_motion);
        let is_projected = session.settings.present;
        let mut health = scene.chart.as_ref();
        let mut note = match plans[0].detail {
            Detail::Cropped if painter.is_live => {
                let key = session.key(Action::Overview);
                phrase![Ink::Muted.of(" · part; "), key, Ink::Muted.of(" shows all")]
            }
            Detail::Cropped => Ink::Muted.of(" · part"),
            _ => Phrase::default(),
        };
        // Only the first board has the knight's health and the note.
        for (board, plan) in self.shown.iter().zip(&plans) {
            let health = health.take();
            let placed = Placed { board, size: scene.size, plan, health, progress, is_projected };
            board::draw(painter, placed, &std::mem::take(&mut note));
        }
    }
}
