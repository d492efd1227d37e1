//! A dialog, and beside a form, the dungeon that it would make.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::board::Detail;
use super::boards::Boards;
use super::painter::{Painter, rows_of};
use super::{overview, panel};
use crate::app::{App, Panel, Preview};
use crate::text::{Ink, wrap};

const FORM_WIDTH: u16 = 34;
/// A narrower window shows the form alone.
const LEAST_WIDTH: u16 = FORM_WIDTH + 24;
/// The rows kept free however short the caption is, so that the dungeon holds still.
const CAPTION_LINES: u16 = 2;

/// Draws the open dialog. If it has a preview, what the form says below its fields becomes the
/// preview's caption.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, mut form: Panel) {
    let Some(preview) = &app.preview().filter(|_| area.width >= LEAST_WIDTH) else {
        return panel::draw(painter, area, &form, Ink::Key);
    };
    painter.clear(area);
    let [left, right] = area.layout(&Layout::horizontal([Length(FORM_WIDTH), Fill(1)]));
    let pane = right.inner(Margin::new(1, 1));
    let caption: Vec<_> =
        form.below.drain(..).flat_map(|text| wrap(&text, pane.width.into())).collect();
    let rows = Length(rows_of(&caption).max(CAPTION_LINES));
    let below = match preview {
        Preview::Dungeon(scene) => {
            let [picture, below] = pane.layout(&Layout::vertical([Fill(1), rows]).spacing(1));
            let shows_table = false;
            let boards = Boards::new(&app.session, scene, shows_table);
            match boards.fit(picture.as_size()).detail {
                Detail::Cropped => overview::draw(painter, picture, scene, &scene.dungeon, None),
                _ => boards.draw(painter, picture),
            }
            below
        }
        Preview::Nothing => pane.centered_vertically(rows),
    };
    painter.centred_lines(below, &caption);
    painter.forget_clicks();
    panel::draw(painter, left, &form, Ink::Key);
}
