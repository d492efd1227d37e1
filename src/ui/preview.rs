//! A form with the dungeon that it would make beside it.

use ratatui::layout::{Margin, Rect};

use super::board::{self, Detail, Fitting, Placed};
use super::painter::{Painter, rect, row, sides, wrap};
use super::{overview, panel};
use crate::app::{Panel, Preview};
use crate::scene::Scene;
use crate::text::{Ink, Phrase};

const FORM_WIDTH: usize = 34;
/// A narrower window shows the form alone.
const LEAST_WIDTH: usize = FORM_WIDTH + 24;
/// Kept free however short the caption is, so that the dungeon holds still.
const CAPTION_LINES: usize = 2;

/// What the form says below its fields becomes the dungeon's caption.
pub fn draw(painter: &mut Painter, area: Rect, mut form: Panel, preview: &Preview) {
    let [x, y, width, height] = sides(area);
    if width < LEAST_WIDTH {
        return panel::draw(painter, area, &form, Ink::Key);
    }
    painter.clear(area);
    let pane = rect(x + FORM_WIDTH, y, width - FORM_WIDTH, height).inner(Margin::new(1, 1));
    let caption: Vec<_> =
        form.below.drain(..).flat_map(|text| wrap(&text, pane.width.into())).collect();
    let picture_height = match preview {
        Preview::Dungeon(scene) => {
            let lines =
                usize::from(pane.height).saturating_sub(caption.len().max(CAPTION_LINES) + 1);
            dungeon(painter, Rect { height: lines as u16, ..pane }, scene);
            lines + 1
        }
        Preview::Nothing => usize::from(pane.height).saturating_sub(caption.len()) / 2,
    };
    for (index, line) in caption.iter().enumerate() {
        painter.centred(row(pane, picture_height + index), line);
    }
    painter.forget_clicks();
    panel::draw(painter, rect(x, y, FORM_WIDTH, height), &form, Ink::Key);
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
