//! The upper part of the body: the boards side by side, as cells or as heat maps, and the call
//! tree.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::board::{self, Detail, Fitting};
use super::painter::Painter;
use super::{call_tree, overview};
use crate::app::{Action, Session};
use crate::dungeon;
use crate::scene::calls::CallTree;
use crate::scene::{Scene, Scratch};
use crate::text::{Ink, Phrase, phrase, wrap};

/// A narrower pane has no room for a call tree.
const LEAST_WIDTH_FOR_TREE: u16 = 60;
/// Except on a projector, taller rooms would only dwarf the words.
const MAX_ROWS_A_ROOM: usize = 8;

/// How the boards would look in a pane.
#[derive(Clone, Copy)]
pub struct Fit {
    pub detail: Detail,
    /// The rows of one cell.
    pub cell_height: usize,
    /// The rooms in view.
    pub rooms: dungeon::Size,
    /// The rows of the pane that they can use.
    pub rows: u16,
    /// Whether a larger pane would show nothing more, but only the same larger.
    pub is_complete: bool,
}

pub struct Boards<'a> {
    fitting: Fitting<'a>,
    tree: Option<&'a CallTree<'a>>,
}

impl<'a> Boards<'a> {
    pub fn new(session: &'a Session, scene: &'a Scene<'a>, shows_table: bool) -> Self {
        let tree = match &scene.scratch {
            Some(Scratch::Calls(tree)) if !session.settings.overview => Some(tree),
            _ => None,
        };
        Self { fitting: Fitting::new(session, scene, shows_table), tree }
    }

    /// How the boards would look in a pane of this size, so that layouts can be compared before one
    /// is drawn.
    pub fn fit(&self, pane: Size) -> Fit {
        let Fitting { session, scene, .. } = self.fitting;
        let is_capped =
            self.tree.is_none() && !session.settings.overview && !session.settings.present;
        let cap = board::HEADINGS + MAX_ROWS_A_ROOM * scene.size.rows;
        let most = if is_capped { cap } else { usize::MAX };
        let rows = most.min(pane.height.into()) as u16;
        let width = self.boards_width(Size::new(pane.width, rows));
        let cells = self.fitting.cells(Size::new(width, rows));
        let detail = cells.map_or(Detail::Cropped, |cells| cells.detail);
        let rooms = cells.map(|cells| cells.rooms.size).unwrap_or_default();
        let cell_height = cells.map_or(0, |cells| cells.height);
        let is_complete = detail > Detail::Cropped && self.tree.is_none();
        Fit { detail, cell_height, rooms, rows, is_complete }
    }

    /// The columns of `pane` that the boards get. Beside a call tree that is half, or three fifths
    /// where they would otherwise lose their walls.
    fn boards_width(&self, pane: Size) -> u16 {
        if self.tree.is_none() || pane.width < LEAST_WIDTH_FOR_TREE {
            return pane.width;
        }
        // `Slim` is the least detail with walls. Nothing richer is worth the tree's columns.
        let detail_in =
            |width| Some(self.fitting.cells(Size { width, ..pane })?.detail.min(Detail::Slim));
        let half = pane.width / 2;
        let three_fifths = pane.width / 5 * 3;
        if detail_in(three_fifths) > detail_in(half) { three_fifths } else { half }
    }

    /// Draws the boards as cells, or as heat maps in the overview, with any call tree beside them.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        #[cfg(test)]
        {
            painter.drawn.fit = Some(self.fit(area.as_size()));
        }
        let Fitting { session, scene, boards, .. } = &self.fitting;
        let columns = [Length(self.boards_width(area.as_size())), Fill(1)];
        let [area, beside] = area.layout(&Layout::horizontal(columns));
        painter.drawn.window = self.fitting.cells(area.as_size()).map(|cells| cells.rooms);
        if session.settings.overview {
            let close_up = painter.drawn.window.filter(|_| session.scroll.is_some());
            let panes = area.layout_vec(&Layout::horizontal(boards.iter().map(|_| Fill(1))));
            for (&pane, board) in panes.iter().zip(boards) {
                overview::draw(painter, pane, scene, board, close_up);
            }
            painter.drawn.seam = panes.get(1).map(|pane| pane.x);
        } else {
            self.draw_cells(painter, area);
        }
        if let Some(tree) = self.tree.filter(|_| !beside.is_empty()) {
            call_tree::draw(painter, beside, tree, session.settings.present);
            painter.drawn.seam = Some(beside.x);
        }
    }

    /// Draws the dungeon and any table cell by cell. The title says so if only a part is in view.
    fn draw_cells(&self, painter: &mut Painter, area: Rect) {
        let views = self.fitting.views(area).unwrap_or_default();
        let Some((dungeon, table)) = views.split_first() else {
            let hint = Ink::Muted.of("Enlarge the window to see the rooms.");
            return painter.lines(area, &wrap(&hint, area.width.into()));
        };
        let note = match dungeon.detail {
            Detail::Cropped if painter.is_live => {
                let key = self.fitting.session.key(Action::Overview);
                phrase![Ink::Muted.of(" · part; "), key, Ink::Muted.of(" shows all")]
            }
            Detail::Cropped => Ink::Muted.of(" · part"),
            _ => Phrase::default(),
        };
        board::draw(painter, dungeon, &note);
        if let [table] = table {
            board::draw(painter, table, &Phrase::default());
            painter.drawn.seam = Some(table.pane.x);
        }
    }
}
