//! The upper part of the stage: the boards side by side, as cells or as heat maps, and the call tree.

use ratatui::layout::Rect;

use super::board::{self, Detail, Fitting, Placed, Richness};
use super::painter::{Painter, rect, row, sides};
use super::theme::Theme;
use super::{Audience, call_tree, overview};
use crate::app::{Action, App, ModeName, Session, Stage};
use crate::scene::{Board, CallTree, Scene, Scratch};
use crate::text::{Ink, Phrase, phrase};

/// A narrower window has no room for a call tree.
const TREE_FROM: u16 = 70;

pub struct Boards<'a> {
    session: &'a Session,
    scene: &'a Scene<'a>,
    shown: Vec<&'a Board<'a>>,
    theme: Theme,
    audience: Audience,
}

impl<'a> Boards<'a> {
    pub fn new(app: &'a App, stage: &'a Stage<'a>, theme: Theme, audience: Audience) -> Self {
        let scene = &stage.scene;
        let mut shown = vec![&scene.dungeon];
        shown.extend((!stage.hides_table).then_some(&scene.table));
        Self { session: &app.session, scene, shown, theme, audience }
    }

    pub fn richness_in(&self, area: Rect) -> Option<Richness> {
        let (area, boards, _) = self.share(area);
        Some(self.fitting(boards).plans(area)?[0].richness())
    }

    fn fitting<'b>(&'b self, boards: &'b [&'b Board<'b>]) -> Fitting<'b> {
        Fitting {
            boards,
            size: self.scene.size,
            focus: self.scene.focus,
            scroll: self.session.scroll,
            theme: &self.theme,
            is_projected: self.session.settings.present,
        }
    }

    /// The place for the boards, which of them are drawn, and the call tree with its own place.
    /// The tree takes the second board's place where the two would not be whole beside it.
    fn share(&self, area: Rect) -> (Rect, &[&'a Board<'a>], Option<(Rect, &'a CallTree<'a>)>) {
        let has_room = area.width >= TREE_FROM && !self.session.settings.overview;
        let (Some(Scratch::Calls(tree)), true) = (&self.scene.scratch, has_room) else {
            return (area, &self.shown, None);
        };
        let [x, y, width, height] = sides(area);
        let split =
            |left: usize| (rect(x, y, left, height), rect(x + left, y, width - left, height));
        let reaches = |least, &(boards, left): &(&[&'a Board<'a>], usize)| {
            let plans = self.fitting(boards).plans(split(left).0);
            plans.is_some_and(|plans| plans[0].detail >= least)
        };
        let (half, most, dungeon) = (width / 2, width * 3 / 5, &self.shown[..1]);
        let choices = [(&self.shown[..], most), (dungeon, half), (dungeon, most)];
        let first_with = |least| choices.into_iter().find(|choice| reaches(least, choice));
        let large = first_with(Detail::Numerals).filter(|_| self.session.settings.present);
        let (boards, left) =
            large.or_else(|| first_with(Detail::Compact)).unwrap_or((dungeon, half));
        let (for_boards, for_tree) = split(left);
        (for_boards, boards, Some((for_tree, tree)))
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (session, scene) = (self.session, self.scene);
        let (area, boards, tree) = self.share(area);
        let plans = self.fitting(boards).plans(area);
        painter.drawn.window = plans.as_ref().map(|plans| plans[0].window);
        painter.drawn.seam = plans.as_ref().and_then(|plans| Some(plans.get(1)?.pane.x));
        if let Some((pane, tree)) = tree {
            call_tree::draw(painter, pane, tree, session.settings.present);
            painter.drawn.seam = Some(pane.x);
        }
        if session.settings.overview {
            let [x, y, width, height] = sides(area);
            let (each, held) =
                (width / boards.len(), painter.drawn.window.filter(|_| session.scroll.is_some()));
            for (side, board) in boards.iter().enumerate() {
                overview::draw(painter, rect(x + side * each, y, each, height), scene, board, held);
            }
            painter.drawn.seam = (boards.len() > 1).then_some(area.x + area.width / 2);
            return;
        }
        let Some(plans) = plans else {
            let middle = row(area, usize::from(area.height) / 2);
            return painter.centred(middle, &Ink::Muted.of("Widen the window to see the numbers."));
        };
        let progress = session.player.motion.filter(|_| !session.settings.no_motion);
        let is_projected = session.settings.present;
        for (side, (board, plan)) in boards.iter().zip(&plans).enumerate() {
            let health = scene.chart.as_ref().filter(|_| side == 0);
            let aside = if side == 0 && plan.detail == Detail::Cropped {
                self.cropping_note()
            } else {
                Phrase::default()
            };
            board::draw(
                painter,
                Placed { board, size: scene.size, plan, health, progress, is_projected },
                &aside,
            );
        }
    }

    fn cropping_note(&self) -> Phrase {
        let key = self.session.key(Action::Overview, ModeName::Watch);
        match self.audience {
            Audience::User => phrase![Ink::Muted.of(" · part; "), key, Ink::Muted.of(" shows all")],
            Audience::Export | Audience::Boards => Ink::Muted.of(" · part"),
        }
    }
}
