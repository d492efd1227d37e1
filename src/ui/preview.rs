//! A form with the dungeon that it would make beside it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::board::{self, Detail, Fitting, Placed};
use super::painter::{Painter, rows_of, wrap};
use super::{overview, panel};
use crate::app::{Panel, Preview};
use crate::scene::Scene;
use crate::text::{Ink, Phrase};

const FORM_WIDTH: u16 = 34;
/// A narrower window shows the form alone.
const LEAST_WIDTH: u16 = FORM_WIDTH + 24;
/// Kept free however short the caption is, so that the dungeon holds still.
const CAPTION_LINES: u16 = 2;

/// What the form says below its fields becomes the dungeon's caption.
pub fn draw(painter: &mut Painter, area: Rect, mut form: Panel, preview: &Preview) {
    if area.width < LEAST_WIDTH {
        return panel::draw(painter, area, &form, Ink::Key);
    }
    painter.clear(area);
    let [left, right] = area.layout(&Layout::horizontal([Length(FORM_WIDTH), Fill(1)]));
    let pane = right.inner(Margin::new(1, 1));
    let caption: Vec<_> =
        form.below.drain(..).flat_map(|text| wrap(&text, pane.width.into())).collect();
    let rows = Length(rows_of(&caption).max(CAPTION_LINES));
    let below = match preview {
        Preview::Dungeon(scene) => {
            let [picture, below] = pane.layout(&Layout::vertical([Fill(1), rows]).spacing(1));
            dungeon(painter, picture, scene);
            below
        }
        Preview::Nothing => pane.centered_vertically(rows),
    };
    painter.centred_lines(below, &caption);
    painter.forget_clicks();
    panel::draw(painter, left, &form, Ink::Key);
}

/// All of it: in numbers if they fit, and otherwise as a heat map.
fn dungeon(painter: &mut Painter, pane: Rect, scene: &Scene) {
    let (board, size, theme) = (&scene.dungeon, scene.size, painter.theme);
    let fitting = Fitting {
        boards: &[board],
        size,
        focus: scene.focus,
        scroll: None,
        theme: &theme,
        is_projected: false,
    };
    match fitting.plans(pane).filter(|plans| plans[0].detail > Detail::Cropped) {
        Some(plans) => {
            let placed = Placed {
                board,
                size,
                plan: &plans[0],
                health: None,
                progress: None,
                is_projected: false,
            };
            board::draw(painter, placed, &Phrase::default());
        }
        None => overview::draw(painter, pane, scene, board, None),
    }
}
